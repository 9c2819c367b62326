"""What a moderation model's student learns from."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Any

from datamodules.corpora.templates import generate_moderation_posts
from datamodules.examples import Example
from datamodules.scored import Scores
from zoo.distillation.derived_texts import single_sentences, with_fitting_swaps, with_words_swapped
from zoo.distillation.joined_posts import among_civil_posts
from zoo.distillation.teacher import Teacher
from zoo.models.core.moderation import ModerationModel
from zoo.models.core.short_runs import posts_in_reach
from zoo.text.dictionary import shuffled_words


@dataclass
class Lessons:
    """The training posts and those made from them. `zoo.ModeratorStudent` explains the settings."""

    student: ModerationModel

    def texts(self) -> Iterator[str]:
        posts = chain(self.student.splits["train"], self._generated)
        return chain((post.text for post in posts), *self._remixes)

    def examples(self, train: Sequence[Example]) -> list[Example]:
        s, reach = self._settings, posts_in_reach(self.student, None)
        train = train[:reach] if s.teacher else list(filter(self.student.task.is_known, train))
        taught = self._taught(train, reach) if s.teacher else list(map(self._with_scores, train))
        rated = [x for x, post in zip(taught, train, strict=False) if post.votes]
        generated = list(map(self._with_scores, self._generated[:reach]))
        posts = [*taught, *rated * (s.rated_repeats - 1), *generated]
        scored = [post for post in posts if post.soft_scores is not None]
        neighbours = [post for post in taught if post.soft_scores is not None]
        return [*posts, *among_civil_posts(scored, neighbours, min(s.joins, reach or s.joins))]

    @property
    def _settings(self) -> Any:
        return self.student.settings

    def _taught(self, train: Sequence[Example], reach: int | None) -> list[Example]:
        """The training posts first, and then the remixes."""
        student, teacher = self.student, Teacher(self._settings.teacher)
        student.extra_data["model-labelled"] = {"source": "a teacher", "sha256": teacher.sha256}
        answers, *others = (
            teacher.annotate(texts[:reach], student.task.schema, student.device)
            for texts in ([post.text for post in train], *self._remixes)
        )
        return [*map(self._with_gold, answers, train), *chain(*others)]

    def _with_gold(self, taught: Example, post: Example) -> Example:
        """The teacher's labels and word scores, moved towards whatever gold the post has."""
        s, scores = self._settings, taught.soft_scores
        pull = 1 - s.teacher_weight
        labels = {x: y + pull * (post.labels.get(x, y) - y) for x, y in taught.labels.items()}
        if scores is not None and (gold := self._gold_scores(post)) is not None:
            scores = gold + s.teacher_word_weight * (scores - gold)
        return replace(taught, labels=labels, soft_scores=scores)

    def _with_scores(self, post: Example) -> Example:
        return replace(post, soft_scores=self._gold_scores(post))

    def _gold_scores(self, post: Example) -> Scores | None:
        if post.spans is None or not (words := self.student.featurizer.words(post.text)):
            return None
        return self.student.raters_targets(post, words)["toxic"]

    @cached_property
    def _remixes(self) -> list[list[str]]:
        s, splits = self._settings, self.student.splits
        texts, made = [post.text for post in splits["train"]], []
        if s.sentences:
            made.append(single_sentences(texts, s.sentences))
        if s.swaps:
            made.append(with_fitting_swaps(texts, s.swaps))
        if s.rare_words:
            source = {"source": "SymSpell's dictionary", "words": s.rare_words}
            self.student.extra_data["dictionary"] = source
            made.append(with_words_swapped(texts, shuffled_words(s.rare_words), s.rare_words))
        return [[x for x in part if not splits.made_text_filter.leaks(x)] for part in made]

    @cached_property
    def _generated(self) -> list[Example]:
        """Their labels are their own, since they are there for what a teacher gets wrong."""
        if not self._settings.generated:
            return []
        made = generate_moderation_posts(self._settings.generated, grammar=True)
        kept = [post for post in made if not self.student.splits.made_text_filter.leaks(post.text)]
        self.student.extra_data["generated"] = {"source": "templates", "texts": len(kept)}
        return kept

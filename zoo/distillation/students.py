"""The one way in which a student gets training posts from a teacher, gold or templates."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from datamodules.examples import Example, Gold, Schema
from zoo.distillation.teacher import Teacher
from zoo.text.dictionary import shuffled_words

if TYPE_CHECKING:
    from zoo.models.core.base import ZooModel


@dataclass
class Distillation:
    """Scores posts on the `student`'s own words, and notes their sources in its run record."""

    student: "ZooModel"
    teacher: str | None

    def label(self, texts: Sequence[str]) -> list[Example]:
        """The texts as the teacher annotates them. A tagger gets only the words' scores."""
        student, teacher = self.student, Teacher(str(self.teacher))
        student.extra_data["model-labelled"] = {"source": "a teacher", "sha256": teacher.sha256}
        schema = student.task.schema if Gold.LABELS in student.gold else Schema()
        bfloat16 = student.trainer.precision == "bf16-mixed"
        return teacher.annotate(texts, student.featurizer, schema, student.device, bfloat16)

    def blend(
        self, posts: Sequence[Example], word_weight: float, label_weight: float = 0
    ) -> list[Example]:
        """The posts with the teacher's answers, which have these weights beside any gold."""
        posts = self.score_by_gold(posts)
        if self.teacher is None:
            return posts
        blended = []
        for post, answer in zip(posts, self.label([x.text for x in posts]), strict=True):
            scores, gold = answer.soft_scores, post.soft_scores
            if scores is not None and gold is not None:
                scores = gold + word_weight * (scores - gold)
            if answer.labels:  # it then gives the spans' kinds too
                pull, own = 1 - label_weight, post.labels
                labels = {x: y + pull * (own.get(x, y) - y) for x, y in answer.labels.items()}
                post = replace(answer, labels=labels)
            blended.append(replace(post, soft_scores=scores))
        return blended

    def score_by_gold(self, posts: Sequence[Example]) -> list[Example]:
        """The posts with their spans, where these are known, as the words' soft scores."""
        scored = []
        for post in posts:
            if post.spans is not None and (words := self.student.featurizer.words(post.text)):
                post = replace(post, soft_scores=self.student.raters_targets(post, words)["toxic"])
            scored.append(post)
        return scored

    def keep_generated(self, posts: Sequence[Example]) -> list[Example]:
        """Those of the templates' posts that hold nothing of a held-out post."""
        kept = [post for post in posts if not self.student.splits.made_text_filter.leaks(post.text)]
        self.student.extra_data["generated"] = {"source": "templates", "texts": len(kept)}
        return kept

    def dictionary_words(self, count: int) -> list[str]:
        if words := shuffled_words(count):
            source = {"source": "SymSpell's dictionary", "words": len(words)}
            self.student.extra_data["dictionary"] = source
        return words

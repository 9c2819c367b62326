"""What every task can be asked."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, ClassVar

from datamodules.examples import Example, Gold, Schema
from datamodules.scored import ScoredPost
from datamodules.text.words import Word
from zoo.decoding.decoders import ThresholdDecoder
from zoo.features.channels import Arrays
from zoo.metrics.bootstrap import Floats

Answer = frozenset[Any]
"""What a predictions file says about a post: its toxic offsets, or its labels."""

Figures = dict[str, Any]
"""A score as a run record holds it: `f1`, `precision`, `recall`, `posts` and the task's own."""


@dataclass(frozen=True)
class Task(ABC):
    """A kind of question about posts, with the names (`schema`) that its answers use.

    A post can be decoded in more than one way, such as "tuned" and "native". Each way has its own
    predictions file and its own score. The first is the main one.
    """

    name: ClassVar[str]
    """As run records, bundles and `Detector.task` give it."""
    gold: ClassVar[Gold]
    marks_words: ClassVar[bool]

    schema: Schema

    def as_stored(self) -> dict[str, Any]:
        """Plain data for `stored_task`."""
        kinds, labels, exclusive = self.schema
        schema = {"kinds": list(kinds), "labels": list(labels), "exclusive": exclusive}
        return {"task": self.name, "schema": schema}

    @abstractmethod
    def is_known(self, example: Example) -> bool:
        """Whether the post has anything to learn from or be scored on."""

    def word_targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        """Arrays with a row for each word."""
        return {}

    def post_targets(self, example: Example) -> Arrays:
        """Arrays that each window of the post gets whole."""
        return {}

    def choose_decoder(self, posts: Sequence[ScoredPost]) -> ThresholdDecoder:
        """From scored validation posts."""
        return ThresholdDecoder()

    @abstractmethod
    def decode(self, post: ScoredPost, decoder: ThresholdDecoder) -> None:
        """Fill in the post's answers from its scores."""

    def label_of(self, post: ScoredPost) -> str | None:
        """A classifier's verdict in one word."""
        return None

    def attributes_of(self, post: ScoredPost) -> dict[str, float]:
        """The scores that a prediction shows beside its own."""
        return dict(post.label_scores)

    def require_fitting_gold(self, examples: Sequence[Example]) -> None:  # noqa: B027
        """Refuse gold that answers another question than this task's."""

    @abstractmethod
    def files(self, split: str) -> dict[str, str]:
        """The name of each decoding's predictions file in a run folder."""

    @abstractmethod
    def answers(self, post: ScoredPost) -> dict[str, Answer]:
        """What each decoding says about a decoded post."""

    def task_of(self, decoding: str) -> "Task":
        """The task that writes and scores one decoding's answers."""
        return self

    @abstractmethod
    def format_answers(self, answers: Mapping[str, Answer]) -> str:
        """The text of a predictions file, from answers by post id."""

    @abstractmethod
    def read_answers(self, path: Path) -> dict[str, Answer]:
        """The answers in a predictions file, by post id."""

    def read_ids(self, path: Path) -> Collection[str]:
        """The posts of a predictions file, whatever names its answers use."""
        return self.read_answers(path)

    @abstractmethod
    def score(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Figures:
        """The task's metric."""

    @abstractmethod
    def outcomes(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Floats:
        """Numbers for each post [posts, K], from whose totals `f1_of_totals` gives the F1."""

    @abstractmethod
    def f1_of_totals(self, totals: Floats) -> Floats:
        """[..., K, resamples] to [..., resamples]."""

    def trivial_baseline(self, gold: Sequence[Example]) -> tuple[str, Answer]:
        """The name and the one answer of a system that does not read the posts."""
        return "nothing flagged", frozenset()

    def answers_of(self, posts: Sequence[ScoredPost]) -> dict[str, Mapping[str, Answer]]:
        """Each decoding's answers, by post id."""
        answers = {post.example.id: self.answers(post) for post in posts}
        return {x: {post: answers[post][x] for post in answers} for x in self.files("test")}

    def score_answers(
        self, decodings: Mapping[str, Mapping[str, Answer]], gold: Sequence[Example]
    ) -> dict[str, Figures]:
        """Each decoding's score. Posts whose gold is unknown take no part."""
        scores = {}
        for decoding, answers in decodings.items():
            task = self.task_of(decoding)
            if known := list(filter(task.is_known, gold)):
                scores[decoding] = task.score([answers[post.id] for post in known], known)
        return scores

    def score_posts(self, posts: Sequence[ScoredPost]) -> dict[str, Figures]:
        """Each decoding's score on decoded posts."""
        return self.score_answers(self.answers_of(posts), [post.example for post in posts])

    def validation_score(self, posts: Sequence[ScoredPost]) -> float:
        """The one fixed measure that picks a checkpoint: the F1 of the paper's own decoding."""
        return float(self.score_posts(posts)["native"]["f1"])

    def format_posts(self, posts: Sequence[ScoredPost], decoding: str | None = None) -> str:
        """A predictions file's text, by default for the main decoding."""
        decoding = decoding or next(iter(self.files("test")))
        return self.task_of(decoding).format_answers(self.answers_of(posts)[decoding])


def file_tag(split: str) -> str:
    """The shared tasks call a submission "pred"."""
    return "pred" if split == "test" else split

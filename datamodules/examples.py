"""A post, and what is known about it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Flag, auto
from typing import Literal, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from datamodules.io.storage import fingerprint
from datamodules.text.spans import to_offsets, to_ranges

Split = Literal["train", "val", "test"]
OFFENSIVE = "OFF"
"""The one label of data that only says whether a post is offensive. Its opposite is NOT."""


class Gold(Flag):
    """The annotations that a job needs."""

    NONE = 0
    SPANS = auto()
    LABELS = auto()


class GoldSpan(NamedTuple):
    """A marked range of a post. Its `kind`, such as insult, is None where that is unknown."""

    start: int
    end: int
    kind: str | None = None


GoldSpans = tuple[GoldSpan, ...]


@dataclass(frozen=True, slots=True)
class Example:
    """A post with its annotations. What is unknown is left out, and is never read as zero.

    Attributes:
        spans: The toxic ranges. None means that nobody looked, and () that there are none.
        labels: A value from 0 to 1 for each label that is known.
        exclusive: Whether the labels are classes, of which a post has one. They then sum to 1,
            and a class that is not named is 0.
        votes: Each rater's own spans, where several rated the post. `spans` is their majority.
        soft_scores: How toxic a teacher finds each word. A tagger learns these in place of `spans`.
        chooses_decoder: Whether it counts, as a validation post, when a decoder is chosen.
    """

    id: str
    text: str
    spans: GoldSpans | None = None
    labels: Mapping[str, float] = field(default_factory=dict, hash=False)
    exclusive: bool = False
    votes: tuple[GoldSpans, ...] = ()
    soft_scores: NDArray[np.float32] | None = field(default=None, compare=False)
    chooses_decoder: bool = True

    @property
    def offsets(self) -> frozenset[int] | None:
        """The characters inside `spans`."""
        return None if self.spans is None else to_offsets(span[:2] for span in self.spans)

    @property
    def offensive(self) -> bool | None:
        return self.labels[OFFENSIVE] >= 0.5 if OFFENSIVE in self.labels else None


class Schema(NamedTuple):
    """The names that a set of posts uses: its kinds of span, and its labels or classes."""

    kinds: tuple[str, ...] = ()
    labels: tuple[str, ...] = ()
    exclusive: bool = False

    @classmethod
    def of(cls, examples: Sequence[Example]) -> Self:
        spans = (span for e in examples for marked in (e.spans or (), *e.votes) for span in marked)
        kinds = sorted({span.kind for span in spans if span.kind is not None})
        labels = sorted({name for example in examples for name in example.labels})
        exclusive = any(example.exclusive for example in examples)
        return cls(tuple(kinds), tuple(labels), exclusive)


def gold_spans(offsets: Iterable[int]) -> GoldSpans:
    """Character offsets as spans of no known kind."""
    return tuple(GoldSpan(start, end) for start, end in to_ranges(offsets))


def describe_posts(examples: Sequence[Example]) -> dict[str, object]:
    """Identifies the posts and their gold, however the file was saved. Run records store it."""
    content = [(e.id, e.text, *plain_gold(e)) for e in examples]
    return {"posts": len(examples), "sha256": fingerprint(content)}


def describe_spans(examples: Sequence[Example]) -> str:
    """Identifies what `describe_posts` leaves out: kinds, and which posts' spans are unknown."""
    return fingerprint([example.spans for example in examples])


def plain_gold(example: Example) -> tuple[list[int], object]:
    """A post's offsets and labels, as data to hash."""
    return sorted(example.offsets or ()), _plain_labels(example)


def _plain_labels(example: Example) -> object:
    if example.labels in ({}, {OFFENSIVE: 0}, {OFFENSIVE: 1}):
        return example.offensive
    return {name: float(value) for name, value in example.labels.items()}

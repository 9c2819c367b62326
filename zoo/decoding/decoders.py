"""From words with scores or tags to character spans."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from datamodules.text.spans import Range
from datamodules.text.words import Tag

Scores = NDArray[np.float32]


@dataclass(frozen=True)
class ThresholdDecoder:
    """Flags words that reach `threshold`, and the share `relative` of the post's best score.

    The gap between two flagged neighbours is part of their span.
    """

    threshold: float = 0.5
    relative: float = 0.0

    def flags(self, scores: Scores, best: Scores | np.float32) -> NDArray[np.bool_]:
        return (scores >= self.threshold) & (scores >= self.relative * best)

    def __call__(self, words: Sequence[Range], scores: Scores) -> list[Range]:
        if (best := scores.max(initial=0)) < self.threshold:
            return []
        return spans_from_flags(words, self.flags(scores, best))


def spans_from_flags(words: Sequence[Range], flags: NDArray[np.bool_]) -> list[Range]:
    return _spans(words, flags.nonzero()[0].tolist(), ())


def spans_from_tags(words: Sequence[Range], tags: ArrayLike) -> list[Range]:
    """BEGIN opens a span. INSIDE extends one, or opens it after OUTSIDE."""
    begins = np.flatnonzero(np.equal(tags, int(Tag.BEGIN)))
    return _spans(words, np.flatnonzero(tags).tolist(), set(begins.tolist()))


def _spans(words: Sequence[Range], flagged: Iterable[int], begins: Container[int]) -> list[Range]:
    spans: list[Range] = []
    previous = None
    for index in flagged:
        start, end = words[index]
        if index - 1 == previous and index not in begins:
            start, _ = spans.pop()
        spans.append((start, end))
        previous = index
    return spans

"""From words with scores or tags to character spans."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from datamodules.spans import Range
from datamodules.words import Tag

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
        return spans_from_tags(words, self.flags(scores, scores.max(initial=0)) * Tag.INSIDE)


def spans_from_tags(words: Sequence[Range], tags: Iterable[int]) -> list[Range]:
    """BEGIN opens a span. INSIDE extends one, or opens it after OUTSIDE."""
    spans: list[Range] = []
    previous: int = Tag.OUTSIDE
    for (start, end), tag in zip(words, tags, strict=True):
        if tag == Tag.INSIDE and previous != Tag.OUTSIDE:
            spans[-1] = (spans[-1][0], end)
        elif tag != Tag.OUTSIDE:
            spans.append((start, end))
        previous = tag
    return spans

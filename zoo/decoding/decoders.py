"""From words with scores or tags to character spans."""

import re
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike, NDArray

from datamodules.errors import InputError
from datamodules.scored import ScoredPost, Scores
from datamodules.text.spans import Range
from datamodules.text.words import Tag

_MAY_BE_LINK = re.compile(r"[.:<\[]|URL")


@dataclass(frozen=True)
class ThresholdDecoder:
    """Flags words that reach `threshold`, and the share `relative` of the post's best score.

    The gap between two flagged neighbours is part of their span. A label applies if it reaches
    `threshold`.
    """

    threshold: float = 0.5
    relative: float = 0.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not isinstance(value, Real) or not 0 <= float(value) <= 1:
                raise InputError(f"the {name} must be a number from 0 to 1, not {value!r:.40}")

    def flags(self, scores: Scores, best: Scores | np.float32) -> NDArray[np.bool_]:
        return (scores >= self.threshold) & (scores >= self.relative * best)

    def __call__(self, words: Sequence[Range], scores: Scores) -> list[Range]:
        if not self.relative:
            return spans_from_flags(words, scores >= self.threshold)
        return spans_from_flags(words, self.flags(scores, scores.max(initial=0)))


def spans_from_flags(words: Sequence[Range], flags: NDArray[np.bool_]) -> list[Range]:
    return _spans(words, flags.nonzero()[0].tolist(), ())


def spans_from_tags(words: Sequence[Range], tags: ArrayLike) -> list[Range]:
    """BEGIN opens a span. INSIDE extends one, or opens it after OUTSIDE."""
    begins = np.flatnonzero(np.equal(tags, int(Tag.BEGIN)))
    return _spans(words, np.flatnonzero(tags).tolist(), set(begins.tolist()))


def around_links(post: ScoredPost, spans: Iterable[Range]) -> list[Range]:
    """The spans, cut where a link or a tag stands between two of their words."""
    text, cut = post.example.text, []
    for start, end in spans:
        if _MAY_BE_LINK.search(text, start, end):
            words = map(post.words.__getitem__, range(len(post.words))[post.words_in((start, end))])
            for (_, gap_start), (gap_end, _) in pairwise(words):
                if any(map(str.isalnum, text[gap_start:gap_end])):
                    cut.append((start, gap_start))
                    start = gap_end
        cut.append((start, end))
    return cut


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

"""Overlapping windows over a long post, and the way back to one value per word."""

from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

MAX_WORDS = 512
# In words and marks: the longest run that passes for one sentence, and how a longer one is read.
LONGEST_SENTENCE, SLIDING_SIZE, SLIDING_STRIDE = 48, 8, 4

Passage = tuple[int, int]
"""A run of a post's words that is scored as if it stood alone: a start, and an end past it."""


class Window(NamedTuple):
    """Words `start:end` of a post. Its output counts for words `keep_start:keep_end` only."""

    start: int
    end: int
    keep_start: int
    keep_end: int

    @property
    def kept(self) -> slice:
        return slice(self.keep_start - self.start, self.keep_end - self.start)


def sliding_passages(start: int, end: int) -> list[Passage]:
    """A run of words that has no full stop and, if it is long, short overlapping parts of it."""
    if end - start <= LONGEST_SENTENCE:
        return [(start, end)]
    last = end - SLIDING_SIZE
    firsts = [*range(start, last, SLIDING_STRIDE), last]
    return [(start, end), *((first, first + SLIDING_SIZE) for first in firsts)]


@cache
def _whole(words: int) -> Window:
    return Window(0, words, 0, words)


def plan_windows(words: int, limits: Sequence[tuple[Sequence[int], int]] = ()) -> list[Window]:
    """Cover a post with windows that overlap by a quarter, and split each overlap in the middle.

    A limit is the size of each word, and the total that one window holds.
    """
    if not limits and 0 < words <= MAX_WORDS:  # as for most posts
        return [_whole(words)]
    totals = [(np.cumsum([0, *sizes]), capacity) for sizes, capacity in limits]
    windows: list[Window] = []
    start = keep_start = 0
    while keep_start < words:
        fitting = [
            int(np.searchsorted(total, total[start] + capacity, side="right")) - 1
            for total, capacity in totals
        ]
        end = min(words, start + MAX_WORDS, *fitting)
        if end <= keep_start:  # the overlap leaves no room for a large next word
            start += 1
            continue
        overlap = 0 if end == words else min((end - start) // 4, end - keep_start)
        windows.append(Window(start, end, keep_start, end - overlap // 2))
        start, keep_start = end - overlap, end - overlap // 2
    return windows

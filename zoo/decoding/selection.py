"""Choosing the decoder's settings on validation."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from datamodules.examples import Example
from datamodules.scored import ScoredPost, Scores
from datamodules.text.spans import Range
from zoo.decoding.decoders import ThresholdDecoder

_THRESHOLDS = sorted((round(0.025 * n, 3) for n in range(2, 39)), key=lambda x: abs(x - 0.5))
CANDIDATES = [ThresholdDecoder(x, relative) for relative in (0.0, 0.6, 0.8) for x in _THRESHOLDS]
_TIE = 0.005


def choose_decoder(posts: Sequence[ScoredPost]) -> ThresholdDecoder:
    """The best of the `CANDIDATES` for these validation posts.

    Strict labels choose it, where there are any. Their F1 is flat over a wide range of
    thresholds, so the official labels decide among those within half a point of the best.
    """
    examples = [post.example for post in posts]
    official = _f1s(posts, _official_gold(posts))
    strict = _f1s(posts, strict_gold(examples), [example.weight for example in examples])
    tied = strict >= strict.max() - _TIE
    return CANDIDATES[np.where(tied, official, -1).argmax()]


def best_official_f1(posts: Sequence[ScoredPost]) -> float:
    """The highest that any of the `CANDIDATES` reaches."""
    return float(_f1s(posts, _official_gold(posts)).max())


def strict_gold(examples: Sequence[Example]) -> list[frozenset[int]]:
    """Strict labels where the corpus has them, and otherwise its gold."""
    return [
        (e.offsets if e.strict_offsets is None else e.strict_offsets) or frozenset()
        for e in examples
    ]


def candidate_f1s(
    words: Sequence[Sequence[Range]],
    scores: Sequence[Scores],
    gold: Sequence[Set[int]],
    weights: Sequence[float] | None = None,
) -> NDArray[np.float64]:
    """The character F1 of every candidate, from one count of each word and the gap before it."""
    counts = [
        (post, *_count(start, end, offsets), *_count(gap, start, offsets))
        for post, (ranges, offsets) in enumerate(zip(words, gold, strict=True))
        for (start, end), gap in zip(ranges, _gap_starts(ranges), strict=False)
    ]
    post, size, hits, gap_size, gap_hits = np.array(counts, dtype=np.int64).reshape(-1, 5).T
    flat = np.concatenate(scores)
    best = np.array([x.max(initial=0) for x in scores], dtype=np.float32)[post]
    gold_size = np.array([len(offsets) for offsets in gold])

    def f1(decoder: ThresholdDecoder) -> float:
        flagged = decoder.flags(flat, best)
        joined = flagged & np.roll(flagged, 1)
        shared = np.bincount(post, flagged * hits + joined * gap_hits, len(gold))
        total = np.bincount(post, flagged * size + joined * gap_size, len(gold)) + gold_size
        per_post = np.where(total == 0, 1, 2 * shared / np.maximum(total, 1))
        return float(np.average(per_post, weights=weights))

    return np.array([f1(decoder) for decoder in CANDIDATES])


def _f1s(
    posts: Sequence[ScoredPost], gold: Sequence[Set[int]], weights: Sequence[float] | None = None
) -> NDArray[np.float64]:
    return candidate_f1s([x.words for x in posts], [x.scores for x in posts], gold, weights)


def _official_gold(posts: Sequence[ScoredPost]) -> list[frozenset[int]]:
    return [post.example.offsets or frozenset() for post in posts]


def _gap_starts(words: Sequence[Range]) -> list[int]:
    """The first word has no gap before it."""
    return [start for start, _ in words[:1]] + [end for _, end in words]


def _count(start: int, end: int, offsets: Set[int]) -> tuple[int, int]:
    """A range's characters, and how many of them are marked."""
    return end - start, sum(offset in offsets for offset in range(start, end))

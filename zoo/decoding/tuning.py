"""Choosing the decoder's settings on validation."""

from collections.abc import Sequence, Set

import numpy as np

from datamodules.examples import Example
from datamodules.spans import Range
from zoo.decoding.decoders import Scores, ThresholdDecoder

_THRESHOLDS = [round(0.025 * step, 3) for step in range(2, 39)]
_RELATIVES = (0.0, 0.6, 0.8)


def tuning_labels(examples: Sequence[Example]) -> list[frozenset[int]]:
    """Strict labels where the corpus has them, and otherwise its gold."""
    return [
        (e.offsets if e.strict_offsets is None else e.strict_offsets) or frozenset()
        for e in examples
    ]


def tune_decoder(
    words: Sequence[Sequence[Range]], scores: Sequence[Scores], gold: Sequence[Set[int]]
) -> tuple[ThresholdDecoder, float]:
    """The decoder with the best character F1, and that F1. Ties go to the one nearest to 0.5."""
    # Count each word's characters, and those of the gap before it, once for all settings.
    counts = np.array(
        [
            (
                post,
                end - start,
                _marked(start, end, offsets),
                start - gap,
                _marked(gap, start, offsets),
            )
            for post, (ranges, offsets) in enumerate(zip(words, gold, strict=True))
            for (start, end), gap in zip(ranges, _gap_starts(ranges), strict=False)
        ],
        dtype=np.int64,
    ).reshape(-1, 5)
    post, size, hits, gap_size, gap_hits = counts.T
    flat = np.concatenate(scores)
    best = np.array([x.max(initial=0) for x in scores], dtype=np.float32)[post]
    gold_size = np.array([len(offsets) for offsets in gold])

    def f1(decoder: ThresholdDecoder) -> float:
        flagged = decoder.flags(flat, best)
        joined = flagged & np.roll(flagged, 1)
        shared = np.bincount(post, flagged * hits + joined * gap_hits, len(gold))
        total = np.bincount(post, flagged * size + joined * gap_size, len(gold)) + gold_size
        return float(np.where(total == 0, 1, 2 * shared / np.maximum(total, 1)).mean())

    thresholds = sorted(_THRESHOLDS, key=lambda threshold: abs(threshold - 0.5))
    decoder = max((ThresholdDecoder(t, r) for r in _RELATIVES for t in thresholds), key=f1)
    return decoder, f1(decoder)


def _gap_starts(words: Sequence[Range]) -> list[int]:
    """The first word has no gap before it."""
    return [start for start, _ in words[:1]] + [end for _, end in words]


def _marked(start: int, end: int, offsets: Set[int]) -> int:
    return sum(offset in offsets for offset in range(start, end))

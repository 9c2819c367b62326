"""Choosing the decoder's settings on validation."""

from collections.abc import Sequence, Set

import numpy as np
from numpy.typing import NDArray

from datamodules.scored import ScoredPost
from zoo.decoding.decoders import ThresholdDecoder

_SHARES_OF_THE_BEST_WORD = (0.0, 0.6, 0.8)
_TIE = 1e-9

Floats = NDArray[np.float64]


def decoder_posts(posts: Sequence[ScoredPost]) -> list[ScoredPost]:
    """The validation posts that a decoder is chosen on."""
    return [x for x in posts if x.example.spans is not None and x.example.chooses_decoder]


def best_decoder(posts: Sequence[ScoredPost]) -> tuple[float, ThresholdDecoder]:
    """The highest character F1 that any decoder reaches on these posts, and that decoder.

    Every threshold is tried, wherever the scores lie. Of equals, the plainest decoder wins.
    """
    best = -1.0, ThresholdDecoder()
    pieces = list(map(_pieces, posts))
    for relative in _SHARES_OF_THE_BEST_WORD if posts else ():
        thresholds, f1s = _sweep(posts, pieces, relative)
        if f1s.max() > best[0] + _TIE:
            tied = thresholds[f1s >= f1s.max() - _TIE].tolist()
            threshold = min(tied, key=lambda x: abs(x - 0.5))
            best = float(f1s.max()), ThresholdDecoder(threshold, relative)
    return best


def _pieces(post: ScoredPost) -> Floats:
    """A row for each word and each gap between two: its score, length and marked characters.

    A gap is flagged with the lower of its two words. The highest score comes first.
    """
    gold, words, scores = post.example.offsets or frozenset(), list(post.words), post.scores
    rows = [(score, *_count(*word, gold)) for score, word in zip(scores, words, strict=True)]
    for n in range(1, len(words)):
        rows.append((min(scores[n - 1 : n + 1]), *_count(words[n - 1][1], words[n][0], gold)))
    return np.array(sorted(rows, reverse=True), np.float64).reshape(-1, 3)


def _sweep(
    posts: Sequence[ScoredPost], pieces: Sequence[Floats], relative: float
) -> tuple[Floats, Floats]:
    """A threshold between each two neighbouring scores, and the F1 that it gives."""
    with_nothing_flagged, scores, gains = 0, [], []
    for post, own in zip(posts, pieces, strict=True):
        marked = len(post.example.offsets or ())
        score, length, hits = own[own[:, 0] >= relative * post.scores.max(initial=0)].T
        f1 = 2 * hits.cumsum() / np.maximum(length.cumsum() + marked, 1)
        with_nothing_flagged += not marked
        scores.append(score)
        gains.append(np.diff(f1, prepend=float(not marked)))
    levels, level_of = np.unique(np.concatenate(scores), return_inverse=True)
    from_the_top = np.bincount(level_of, np.concatenate(gains))[::-1].cumsum()
    f1s = (with_nothing_flagged + np.append(from_the_top[::-1], 0)) / len(posts)
    lower, upper = np.append(0, levels), np.append(levels, 1)
    thresholds = ((lower + upper) / 2).astype(np.float32)  # scores are compared in that precision
    usable = (thresholds > lower) | (np.arange(len(lower)) == 0)
    return thresholds[usable].astype(np.float64), f1s[usable]


def _count(start: int, end: int, offsets: Set[int]) -> tuple[int, int]:
    """A range's characters, and how many of them are marked."""
    return max(0, end - start), sum(offset in offsets for offset in range(start, end))

"""Decoding for the highest expected F1, in place of a threshold."""

import numpy as np

from datamodules.scored import ScoredPost
from datamodules.text.spans import Range
from zoo.decoding.decoders import spans_from_flags

_DRAWS = 1000


def likeliest_spans(post: ScoredPost, scale: float = 1, caution: float = 1) -> list[Range]:
    """The post's best words, as many as score highest against golds drawn from the scores.

    `scale` multiplies each word's chance, and `caution` the worth of flagging nothing.
    """
    order = np.argsort(-post.scores)
    chances = np.minimum(scale * post.scores[order], 1)
    sizes = np.array([end - start for start, end in post.words])[order]
    golds = (np.random.default_rng(0).random((_DRAWS, len(order))) < chances) * sizes
    f1s = 2 * golds.cumsum(1) / (golds.sum(1, keepdims=True) + sizes.cumsum())
    count = np.argmax([caution * np.prod(1 - chances), *f1s.mean(0)])
    return spans_from_flags(post.words, np.isin(np.arange(len(order)), order[:count]))

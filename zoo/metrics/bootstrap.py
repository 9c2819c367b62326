"""How far a score would move with other posts, and whether two systems really differ."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
RESAMPLES = 2000
_DRAWS_AT_ONCE = 1_000_000


def resampled_totals(outcomes: Sequence[Floats]) -> Floats:
    """Each system's outcomes [posts, K], summed over the same seeded resamples of the posts.

    Gives [systems, K, RESAMPLES].
    """
    stacked, posts = np.hstack(outcomes), len(outcomes[0])
    generator, step = np.random.default_rng(0), max(1, _DRAWS_AT_ONCE // posts)
    totals = []
    for start in range(0, RESAMPLES, step):
        draws = generator.integers(posts, size=(min(step, RESAMPLES - start), posts))
        totals.append(np.stack([np.bincount(row, minlength=posts) for row in draws]) @ stacked)
    return np.vstack(totals).T.reshape(len(outcomes), -1, RESAMPLES)


def interval(resampled: Floats) -> tuple[float, float]:
    """The central 95%."""
    low, high = np.quantile(resampled, [0.025, 0.975])
    return float(low), float(high)


def p_value(differences: Floats) -> float:
    """Two-sided: twice the share of resamples on the rarer side of zero, ties included."""
    rarer = min(int((differences <= 1e-12).sum()), int((differences >= -1e-12).sum()))
    return min(1.0, 2 * (rarer + 1) / (len(differences) + 1))

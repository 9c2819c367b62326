"""How far a score would move with other posts, and whether two systems really differ."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from zoo.tasks import Task

Floats = NDArray[np.float64]
RESAMPLES = 2000
_DRAWS_AT_ONCE = 1_000_000


def confusion_cells(predicted: Sequence[bool], gold: Sequence[Any]) -> Floats:
    """Each post's cell of the confusion matrix, one-hot: right NOT, two errors, right OFF."""
    cells: Floats = np.eye(4)[2 * np.array(gold, dtype=int) + np.array(predicted, dtype=int)]
    return cells


def resampled_f1(outcomes: Sequence[Floats], task: Task) -> Floats:
    """Each system's F1 on the same seeded resamples of the posts. [systems, RESAMPLES]

    A system's outcomes are its posts' F1 [posts, 1], or their `confusion_cells` [posts, 4].
    """
    stacked, posts = np.hstack(outcomes), len(outcomes[0])
    generator, step = np.random.default_rng(0), max(1, _DRAWS_AT_ONCE // posts)
    totals = []
    for start in range(0, RESAMPLES, step):
        draws = generator.integers(posts, size=(min(step, RESAMPLES - start), posts))
        totals.append(np.stack([np.bincount(row, minlength=posts) for row in draws]) @ stacked)
    sums = np.vstack(totals).T.reshape(len(outcomes), -1, RESAMPLES)
    if task == "spans":
        return sums[:, 0] / posts
    hits, errors = 2 * sums[:, [0, 3]], sums[:, 1:3].sum(1, keepdims=True)
    macro: Floats = (hits / np.maximum(hits + errors, 1)).mean(1)
    return macro


def interval(resampled: Floats) -> tuple[float, float]:
    """The central 95%."""
    low, high = np.quantile(resampled, [0.025, 0.975])
    return float(low), float(high)


def p_value(differences: Floats) -> float:
    """Two-sided: twice the share of resamples on the rarer side of zero, ties included."""
    rarer = min(int((differences <= 1e-12).sum()), int((differences >= -1e-12).sum()))
    return min(1.0, 2 * (rarer + 1) / (len(differences) + 1))

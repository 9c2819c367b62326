"""Putting different models' scores on one scale."""

from dataclasses import dataclass
from math import isfinite
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from datamodules.errors import InputError

_EDGE = 1e-4  # stored scores have half precision


@dataclass(frozen=True)
class Calibration:
    """Platt scaling: sigmoid(slope * logit(score) + intercept)."""

    slope: float = 1.0
    intercept: float = 0.0

    def __post_init__(self) -> None:
        if not (isfinite(self.slope) and isfinite(self.intercept)):
            raise InputError(f"a calibration needs finite numbers, unlike {self}")

    @classmethod
    def fit(cls, scores: ArrayLike, toxic: ArrayLike) -> Self:
        """Fit to validation words: their scores, and whether each is toxic."""
        from scipy.optimize import minimize  # slow to import, and a detector does without

        logits, labels = _logits(scores), np.asarray(toxic, dtype=bool)
        positives, negatives = labels.sum(), (~labels).sum()
        if logits.shape != labels.shape or not positives or not negatives:
            raise InputError("calibration needs a label for each score, and words of both kinds")
        # Platt's soft targets keep the slope finite when the scores separate the classes.
        targets = np.where(labels, (positives + 1) / (positives + 2), 1 / (negatives + 2))

        def loss(line: NDArray[Any]) -> tuple[float, list[float]]:
            z = line[0] * logits + line[1]
            error = _sigmoid(z) - targets
            return (np.logaddexp(0, z) - targets * z).sum(), [error @ logits, error.sum()]

        return cls(*map(float, minimize(loss, [1.0, 0.0], jac=True).x))

    def __call__(self, scores: ArrayLike) -> NDArray[np.float32]:
        return np.asarray(_sigmoid(self.slope * _logits(scores) + self.intercept), dtype=np.float32)


def _logits(scores: ArrayLike) -> NDArray[np.float64]:
    inside = np.clip(np.asarray(scores, dtype=np.float64), _EDGE, 1 - _EDGE)
    return np.asarray(np.log(inside / (1 - inside)))


def _sigmoid(logits: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.asarray(np.exp(-np.logaddexp(0, -logits)))

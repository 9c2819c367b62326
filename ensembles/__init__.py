"""Combining any models' predictions: as sets of offsets, or as scores per word."""

from ensembles.by_id import intersection, mean, union, vote
from ensembles.calibration import Calibration

__all__ = ["Calibration", "intersection", "mean", "union", "vote"]

"""Combining any models' predictions: as sets of offsets, or as scores per word."""

from typing import TYPE_CHECKING

from datamodules.lazy import lazy_exports
from ensembles.offsets import intersection, union, vote

if TYPE_CHECKING:
    from ensembles.scores import Calibration, mean

__all__ = ["Calibration", "intersection", "mean", "union", "vote"]
__getattr__ = lazy_exports(__name__, dict.fromkeys(["Calibration", "mean"], "ensembles.scores"))

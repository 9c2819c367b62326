"""The official metrics, as plain functions and for torchmetrics."""

from typing import TYPE_CHECKING

from datamodules.lazy import lazy_exports
from zoo.metrics.labels import score_labels
from zoo.metrics.spans import character_f1, score_spans

if TYPE_CHECKING:
    from zoo.metrics.stateful import CharacterF1

__all__ = ["CharacterF1", "character_f1", "score_labels", "score_spans"]
__getattr__ = lazy_exports(__name__, {"CharacterF1": "zoo.metrics.stateful"})

"""Models that find the toxic words in a post."""

from typing import TYPE_CHECKING

from datamodules.lazy import lazy_exports
from zoo.models import MODELS

if TYPE_CHECKING:
    from zoo.models.flair_crf import FlairCRF as FlairCRF
    from zoo.models.student import SelfTrainingStudent as SelfTrainingStudent
    from zoo.models.toxic_roberta import ToxicRoBERTa as ToxicRoBERTa
    from zoo.models.tposd import TPOSD as TPOSD

__version__ = "0.1.0"
__all__ = list(MODELS)
__getattr__ = lazy_exports(__name__, MODELS)

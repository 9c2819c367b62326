"""Models that find the toxic words in a post, and tell offensive posts from civil ones."""

from typing import TYPE_CHECKING

from datamodules.lazy import lazy_exports
from zoo.models import MODELS as MODELS

if TYPE_CHECKING:
    from zoo.inference.detector import Detector as Detector
    from zoo.inference.detector import combine as combine
    from zoo.inference.loading import load as load
    from zoo.inference.prediction import Prediction as Prediction
    from zoo.inference.prediction import Span as Span
    from zoo.models.bert_crf import BERTCRF as BERTCRF
    from zoo.models.bigru_capsule import BiGRUCapsule as BiGRUCapsule
    from zoo.models.bilstm_crf import BiLSTMCRF as BiLSTMCRF
    from zoo.models.char_cnn import CharCNN as CharCNN
    from zoo.models.dual_mrc import DualMRC as DualMRC
    from zoo.models.flair_crf import FlairCRF as FlairCRF
    from zoo.models.iitk import IITK as IITK
    from zoo.models.lexicon import Lexicon as Lexicon
    from zoo.models.pretrain_owe import PreTrainOWE as PreTrainOWE
    from zoo.models.recurrent_classifier import RecurrentClassifier as RecurrentClassifier
    from zoo.models.saner import SANER as SANER
    from zoo.models.student import SelfTrainingStudent as SelfTrainingStudent
    from zoo.models.toxic_roberta import ToxicRoBERTa as ToxicRoBERTa
    from zoo.models.tposd import TPOSD as TPOSD
    from zoo.models.transformer_classifier import TransformerClassifier as TransformerClassifier

__version__ = "0.1.0"
_EXPORTS = MODELS | {
    "load": "zoo.inference.loading",
    **dict.fromkeys(["Detector", "combine"], "zoo.inference.detector"),
    **dict.fromkeys(["Prediction", "Span"], "zoo.inference.prediction"),
}
__all__ = list(_EXPORTS)
__getattr__ = lazy_exports(__name__, _EXPORTS)

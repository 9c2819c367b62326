from .inference.detector import Detector as Detector
from .inference.detector import combine as combine
from .inference.loading import load as load
from .inference.prediction import Prediction as Prediction
from .inference.prediction import Span as Span
from .models import MODELS as MODELS
from .models.bert_crf import BERTCRF as BERTCRF
from .models.bigru_capsule import BiGRUCapsule as BiGRUCapsule
from .models.bilstm_crf import BiLSTMCRF as BiLSTMCRF
from .models.char_cnn import CharCNN as CharCNN
from .models.dual_mrc import DualMRC as DualMRC
from .models.flair_crf import FlairCRF as FlairCRF
from .models.hub import HubClassifier as HubClassifier
from .models.hub import HubTagger as HubTagger
from .models.iitk import IITK as IITK
from .models.lexicon import Lexicon as Lexicon
from .models.moderator import Moderator as Moderator
from .models.moderator_student import ModeratorStudent as ModeratorStudent
from .models.pretrain_owe import PreTrainOWE as PreTrainOWE
from .models.recurrent_classifier import RecurrentClassifier as RecurrentClassifier
from .models.saner import SANER as SANER
from .models.student import SelfTrainingStudent as SelfTrainingStudent
from .models.toxic_roberta import ToxicRoBERTa as ToxicRoBERTa
from .models.tposd import TPOSD as TPOSD
from .models.transformer_classifier import TransformerClassifier as TransformerClassifier

__version__: str

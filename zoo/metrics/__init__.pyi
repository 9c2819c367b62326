from .macro_f1 import score_labels as score_labels
from .spans import character_f1 as character_f1
from .spans import score_spans as score_spans
from .stateful import CharacterF1 as CharacterF1

"""The other systems of Ou and Li's Table 1."""

from collections.abc import Callable
from typing import Literal

from zoo.layers.onlstm import ONLSTM
from zoo.layers.pooling import AttentionPooling, ConvolutionPooling
from zoo.layers.recurrent import BiGRU, BiLSTM
from zoo.layers.sequence import SequenceLayer
from zoo.models.bigru_capsule import BiGRUCapsule
from zoo.models.core.settings import Shaping

_CELLS: dict[str, Callable[[int, int], SequenceLayer]] = {
    "gru": BiGRU,
    "lstm": BiLSTM,
    "onlstm": ONLSTM,
}
_POOLINGS: dict[str, Callable[[int], SequenceLayer]] = {
    "attention": AttentionPooling,
    "convolution": ConvolutionPooling,
}


class RecurrentClassifier(BiGRUCapsule):
    """`zoo.BiGRUCapsule` with a choice of cell and pooling, and otherwise the same settings.

    Args:
        cell: gru and lstm read both ways, and onlstm forwards.
        pooling: convolution is followed by max and mean pooling.
    """

    class Settings(BiGRUCapsule.Settings):
        cell: Shaping[Literal["gru", "lstm", "onlstm"]] = "lstm"
        pooling: Shaping[Literal["capsule", "attention", "convolution"]] = "attention"

    settings: Settings

    def recurrent_layer(self, width: int) -> SequenceLayer:
        return _CELLS[self.settings.cell](width, self.settings.hidden_size)

    def pooling_layer(self, width: int) -> SequenceLayer:
        return _POOLINGS.get(self.settings.pooling, super().pooling_layer)(width)

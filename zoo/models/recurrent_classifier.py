"""The other systems of Ou and Li's Table 1."""

from collections.abc import Callable
from typing import Literal

from zoo.layers.onlstm import ONLSTM
from zoo.layers.pooling import AttentionPooling, ConvolutionPooling
from zoo.layers.recurrent import BiGRU, BiLSTM
from zoo.layers.sequence import SequenceLayer
from zoo.models.bigru_capsule import BiGRUCapsule
from zoo.models.core.settings import require_choice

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

    def __init__(
        self,
        cell: Literal["gru", "lstm", "onlstm"] = "lstm",
        pooling: Literal["capsule", "attention", "convolution"] = "attention",
        vectors: str = "google-bert/bert-base-uncased",
        language: str | None = None,
        hidden_size: int = 32,
        capsules: int = 10,
        capsule_size: int = 16,
        routings: int = 4,
        dense_size: int = 16,
        dropout: float = 0.5,
        vector_dropout: float = 0.3,
        learning_rate: float = 1e-3,
    ) -> None:
        sizes = hidden_size, capsules, capsule_size, routings, dense_size
        super().__init__(vectors, language, *sizes, dropout, vector_dropout, learning_rate)
        self.save_hyperparameters()
        require_choice("cell", cell, list(_CELLS))
        require_choice("pooling", pooling, ["capsule", *_POOLINGS])

    def recurrent_layer(self, width: int) -> SequenceLayer:
        return _CELLS[self.settings.cell](width, self.settings.hidden_size)

    def pooling_layer(self, width: int) -> SequenceLayer:
        return _POOLINGS.get(self.settings.pooling, super().pooling_layer)(width)

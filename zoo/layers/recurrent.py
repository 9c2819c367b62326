"""Bidirectional recurrent layers that padding cannot affect."""

from collections.abc import Callable
from functools import partial
from typing import Any, ClassVar

import torch
from torch import Tensor, nn
from torch.func import functional_call

from zoo.layers.projection import Projection
from zoo.layers.sequence import SequenceLayer


class BiLSTM(SequenceLayer):
    """[B, N, D] to [B, N, 2 * hidden_size].

    The backward direction reads each post reversed within its own length. Unlike packed
    sequences, that keeps the fused CPU kernels.
    """

    cell: ClassVar[type[nn.LSTM | nn.GRU]] = nn.LSTM

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.forwards = self.cell(input_size, hidden_size, batch_first=True)
        self.backwards = self.cell(input_size, hidden_size, batch_first=True)
        self.width = 2 * hidden_size

    def forward(self, words: Tensor, mask: Tensor, projection: Projection | None = None) -> Tensor:
        """A `projection` is applied to the words first."""
        ahead: Callable[[Tensor], Any] = self.forwards
        behind: Callable[[Tensor], Any] = self.backwards
        if projection is not None:
            # Two linear maps in a row are one. Multiplying them costs three passes per gate in
            # training, and projecting costs two per word.
            gates = 4 * self.width
            if self.training and 2 * mask.numel() > 3 * gates:
                ahead, behind = (
                    _after(projection, self.forwards),
                    _after(projection, self.backwards),
                )
            else:
                words = projection(words)
        if torch.is_autocast_enabled(words.device.type):
            # Given fp32, torch picks a CPU kernel first, and fails if that has no bfloat16.
            words = words.to(torch.get_autocast_dtype(words.device.type))
        backward_states = reverse_posts(behind(reverse_posts(words, mask))[0], mask)
        return torch.cat([ahead(words)[0], backward_states], dim=2)


class BiGRU(BiLSTM):
    cell = nn.GRU


def _after(projection: Projection, lstm: nn.Module) -> Callable[[Tensor], Any]:
    """The LSTM with the projection folded into its input weights."""
    names = ("weight_ih_l0", "bias_ih_l0")
    folded = projection.fold_into(*map(lstm.get_parameter, names))
    return partial(functional_call, lstm, dict(zip(names, folded, strict=True)))


def reverse_posts(words: Tensor, mask: Tensor) -> Tensor:
    """Reverse each post's words [B, N, D], leaving its padding at the end."""
    place = torch.ones_like(mask, dtype=torch.long).cumsum(1) - 1
    mirrored = torch.where(mask, mask.long().sum(1, keepdim=True) - 1 - place, place)
    return words.gather(1, mirrored[:, :, None].expand_as(words))

"""A bidirectional LSTM that padding cannot affect."""

import torch
from torch import Tensor, nn


class BiLSTM(nn.Module):
    """[B, N, D] to [B, N, 2 * hidden_size].

    The backward direction reads each post reversed within its own length. Unlike packed
    sequences, that keeps the fused CPU kernels.
    """

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.forwards = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.backwards = nn.LSTM(input_size, hidden_size, batch_first=True)
        self.width = 2 * hidden_size

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        ahead, _ = self.forwards(words)
        behind, _ = self.backwards(reverse_posts(words, mask))
        return torch.cat([ahead, reverse_posts(behind, mask)], dim=2)


def reverse_posts(words: Tensor, mask: Tensor) -> Tensor:
    """Reverse each post's words [B, N, D], leaving its padding at the end."""
    place = torch.ones_like(mask, dtype=torch.long).cumsum(1) - 1
    mirrored = torch.where(mask, mask.long().sum(1, keepdim=True) - 1 - place, place)
    return words.gather(1, mirrored[:, :, None].expand_as(words))

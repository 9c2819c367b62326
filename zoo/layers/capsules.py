"""Capsules with routing by agreement (Sabour et al. 2017)."""

import torch
from torch import Tensor, nn

from zoo.layers.sequence import SequenceLayer


class Capsules(SequenceLayer):
    """Word states u [B, N, D] to output capsules V, flattened to [B, capsules * size].

    u_j|i = W_j u_i;  S_j = sum_i C_ij u_j|i;  V_j = squash(S_j). Padding sends nothing.
    """

    def __init__(self, input_size: int, capsules: int, size: int, routings: int) -> None:
        super().__init__()
        self.predict = nn.Linear(input_size, capsules * size, bias=False)
        self.capsules, self.size, self.routings = capsules, size, routings
        self.width = capsules * size

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        predictions = self.predict(states * mask[:, :, None]).float()
        predictions = predictions.reshape(states.shape[0], -1, self.capsules, self.size)
        agreement = torch.zeros_like(predictions[:, :, :, :1])
        for _ in range(self.routings):
            outputs = squash((agreement.softmax(2) * predictions).sum(1, keepdim=True))
            agreement = agreement + (predictions * outputs).sum(3, keepdim=True)
        return outputs.flatten(1)


def squash(total: Tensor) -> Tensor:
    """V = |S|^2 / (1 + |S|^2) * S / |S|"""
    squared = total.square().sum(-1, keepdim=True)
    return total * (squared + 1e-12).sqrt() / (1 + squared)

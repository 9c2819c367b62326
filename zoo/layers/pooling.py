"""From word states [B, N, D] to one vector per post. Padding takes no part."""

import torch
from torch import Tensor, nn

from zoo.layers.sequence import SequenceLayer


def masked_mean(states: Tensor, mask: Tensor) -> Tensor:
    return (states * mask[:, :, None]).sum(1) / mask.long().sum(1, keepdim=True)


def masked_max(states: Tensor, mask: Tensor) -> Tensor:
    return states.masked_fill(~mask[:, :, None], -torch.inf).amax(1)


class AttentionPooling(SequenceLayer):
    """The states, weighted by softmax(v . tanh(W h + b))."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.score = nn.Sequential(
            nn.Linear(width, width), nn.Tanh(), nn.Linear(width, 1, bias=False)
        )
        self.width = width

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        scores: Tensor = self.score(states).masked_fill(~mask[:, :, None], -torch.inf)
        return (scores.softmax(1) * states).sum(1)


class ConvolutionPooling(SequenceLayer):
    """A convolution over three words, then its maximum and its mean side by side."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.convolution = nn.Conv1d(width, width, kernel_size=3, padding=1)
        self.width = 2 * width

    def forward(self, states: Tensor, mask: Tensor) -> Tensor:
        channels = (states * mask[:, :, None]).transpose(1, 2)
        features = self.convolution(channels).relu().transpose(1, 2)
        return torch.cat([masked_max(features, mask), masked_mean(features, mask)], 1)

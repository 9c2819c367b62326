"""A transformer layer that knows how far, and on which side, a word lies (Yan et al. 2019)."""

import torch
from torch import Tensor, nn

from zoo.layers.heads import feed_forward
from zoo.layers.sequence import SequenceLayer


class RelativeTransformerLayer(SequenceLayer):
    """[B, N, D] to [B, N, D], with A_tj = (q_t + u) . k_j + (q_t + v) . R_(t-j), unscaled."""

    def __init__(self, width: int, heads: int, dropout: float) -> None:
        super().__init__()
        self.width, self.heads = width, heads
        self.query_value = nn.Linear(width, 2 * width, bias=False)
        self.u = nn.Parameter(torch.zeros(heads, 1, width // heads))
        self.v = nn.Parameter(torch.zeros(heads, 1, width // heads))
        self.feed_forward = feed_forward(width, 2 * width, width, dropout)
        self.dropout = nn.Dropout(dropout)
        self.first_norm, self.second_norm = nn.LayerNorm(width), nn.LayerNorm(width)

    def forward(self, words: Tensor, mask: Tensor) -> Tensor:
        q, values, k = map(self._by_head, (*self.query_value(words).chunk(2, 2), words))
        by_place = torch.einsum("bhtd,tjd->bhtj", q + self.v, self._distances(mask))
        scores = (q + self.u) @ k.transpose(2, 3) + by_place
        weights = scores.masked_fill(~mask[:, None, None], -torch.inf).softmax(3)
        attended = (weights @ values).transpose(1, 2).flatten(2)
        words = self.first_norm(words + self.dropout(attended))
        states: Tensor = self.second_norm(words + self.feed_forward(words))
        return states

    def _by_head(self, states: Tensor) -> Tensor:
        shape = states.shape[0], -1, self.heads, self.width // self.heads
        return states.reshape(shape).transpose(1, 2)

    def _distances(self, mask: Tensor) -> Tensor:
        """R [N, N, D / heads]. The sines tell left from right."""
        place = torch.ones_like(mask[0], dtype=torch.float32).cumsum(0)
        half = self.width // self.heads // 2
        rates = 1e4 ** -(torch.arange(half, device=mask.device) / half)
        angles = (place[:, None] - place)[:, :, None] * rates
        return torch.cat([angles.sin(), angles.cos()], dim=2)

"""Word vectors that are learned from scratch, as sums over character n-grams."""

from dataclasses import asdict
from typing import Any, Self

import torch
from torch import Tensor, nn

from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.features.ngrams import CharacterNGrams


class NGramVectors(WordEmbedding):
    """[B, N, width]. In training, `dropout` of the n-grams are left out, as if misspelt."""

    def __init__(self, spelling: dict[str, Any], width: int, dropout: float) -> None:
        blueprint = {"spelling": spelling, "width": width, "dropout": dropout}
        super().__init__(blueprint, "character n-grams from scratch")
        self.channel, self.width, self.dropout = CharacterNGrams(**spelling), width, dropout
        self.table = nn.Embedding(len(spelling["grams"]) + 1, width, padding_idx=0)
        self.table.weight.data.mul_(0.02)

    @classmethod
    def of(cls, spelling: CharacterNGrams, width: int, dropout: float) -> Self:
        return cls(asdict(spelling), width, dropout)

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        grams = inputs["grams"]
        if not self.training:
            vectors: Tensor = self.table(grams).sum(2)
            return vectors
        kept = grams * (torch.rand_like(grams, dtype=torch.float32) >= self.dropout)
        # The same sum, several times quicker to differentiate, but ONNX would run it as a loop.
        sums = nn.functional.embedding_bag(
            kept.flatten(0, 1), self.table.weight, mode="sum", padding_idx=0
        )
        return sums.view(*grams.shape[:2], -1) / (1 - self.dropout)

"""Several word embeddings side by side."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.features.featurizer import channel_part


class Stack(nn.ModuleDict):
    """A batch's inputs to [B, N, width]. Each embedding reads the inputs under its own name."""

    def __init__(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        super().__init__(embeddings)
        self.width = sum(embedding.width for embedding in embeddings.values())

    def forward(self, inputs: Inputs) -> Tensor:
        parts = [layer(channel_part(inputs, name), inputs["mask"]) for name, layer in self.items()]
        return torch.cat(parts, dim=2)

"""One learned number for each word of a list."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from zoo.embeddings.embedding import Inputs, WordEmbedding, pool_pieces
from zoo.features.channels import word_pieces


class WordList(WordEmbedding):
    """[B, N, 1]. The last of the `values` is shared by all words that are not listed."""

    def __init__(self, words: Sequence[str]) -> None:
        super().__init__({"words": list(words)}, "a word list from the training set")
        self.channel, self.width = word_pieces(words), 1
        self.values = nn.Parameter(torch.zeros(len(words) + 1, 1))

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        values = nn.functional.embedding(inputs["ids"], self.values)
        return pool_pieces(values, inputs, mask, "mean")

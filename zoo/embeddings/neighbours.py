"""Each word's nearest neighbours among static vectors."""

from typing import Any, Self

import torch
from torch import Tensor
from torch.nn.functional import normalize

from datamodules.errors import InputError
from datamodules.io.storage import fingerprint
from zoo.embeddings.embedding import Inputs, WordEmbedding, pool_pieces
from zoo.embeddings.vectors import StaticVectors

_CANDIDATES = 50_000  # vector files list their words by frequency


class NearestVectors(WordEmbedding):
    """The vectors of a word's `count` nearest other entries by cosine, side by side.

    Args:
        vectors: The blueprint of a `StaticVectors`.
        count: How many neighbours.
        table_hash: Identifies the table in the feature cache.
    """

    def __init__(self, vectors: dict[str, Any], count: int, table_hash: str) -> None:
        table = StaticVectors(**vectors)
        blueprint = {"vectors": vectors, "count": count, "table_hash": table_hash}
        super().__init__(blueprint, table.source)
        if not count < min(_CANDIDATES, table.frozen.num_embeddings):
            raise InputError(f"{table.source} has too few vectors for {count} neighbours")
        self.frozen: torch.nn.Embedding = table.frozen
        self.on_hub, self.channel = table.on_hub, table.channel
        self.count, self.width = count, count * table.width
        self.cacheable = {"rows": fingerprint("neighbours", table_hash, count, _CANDIDATES)}

    @classmethod
    def load(cls, source: str, count: int) -> Self:
        vectors = StaticVectors.words(source)
        nearest = cls(vectors.blueprint, count, vectors.table_hash())
        nearest.frozen.weight.copy_(vectors.frozen.weight)
        return nearest

    def run_frozen(self, inputs: Inputs) -> dict[str, Tensor]:
        """Word n's neighbours stand at place n: their rows in the table, or -1 for none."""
        owners = inputs["words"]
        mask = torch.ones_like(owners).cumsum(1) <= owners.amax(1, keepdim=True)
        words = pool_pieces(self.frozen(inputs["ids"]), inputs, mask, "mean")
        closeness = normalize(words, dim=2) @ normalize(self.frozen.weight[:_CANDIDATES], dim=1).T
        nearest, rows = closeness.topk(self.count + 1, dim=2)
        itself = nearest[:, :, :1] > 0.99
        rows = torch.where(itself, rows[:, :, 1:], rows[:, :, :-1])
        return {"rows": rows.masked_fill(nearest[:, :, :1] == 0, -1).int()}

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        rows = self.frozen_outputs(inputs)["rows"][:, : mask.shape[1]].long()
        vectors: Tensor = self.frozen(rows.clamp(min=0)) * (rows >= 0)[:, :, :, None]
        return vectors.flatten(2)

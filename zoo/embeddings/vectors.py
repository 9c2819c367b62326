"""Static word vectors: a fixed table, and a tokenizer that finds each word's rows in it."""

import hashlib
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any, Self

import torch
from torch import Tensor, nn

from datamodules.errors import InputError
from zoo.embeddings.backbone import Backbone
from zoo.embeddings.embedding import Inputs, Pooling, WordEmbedding, pool_pieces
from zoo.embeddings.vector_files import (
    Table,
    is_vector_file,
    public_name,
    read_byte_pairs,
    read_public_vectors,
    read_word_vectors,
)
from zoo.features.channels import Pieces

_SPREAD = 0.5  # about GloVe's; an encoder's table is ten times narrower


class StaticVectors(WordEmbedding):
    """GloVe, fastText, byte-pair vectors, or an encoder's embedding table as their stand-in.

    The table comes from a hub `backbone`, is a `public` one that brings its own `pieces`, or is an
    empty one of some `shape` to be filled. A checkpoint holds only the last kind.
    """

    channel: Pieces

    def __init__(
        self,
        source: str,
        pieces: dict[str, Any],
        pooling: Pooling,
        shape: Sequence[int] = (),
        backbone: dict[str, Any] | None = None,
        public: dict[str, Any] | None = None,
    ) -> None:
        blueprint = {"pieces": pieces, "shape": shape, "pooling": pooling, "backbone": backbone}
        super().__init__({"source": source, **blueprint}, source)
        if public:
            found = read_public_vectors(**public)
            self.blueprint["public"] = public | {"checksum": public["checksum"] or found.checksum}
            self.channel, table = found.pieces, _finite(found, source)
        else:
            self.channel = Pieces(**pieces)
            table = _encoder_table(Backbone(**backbone)) if backbone else torch.zeros(shape)
        self.pooling = pooling
        self.on_hub = frozenset(["frozen.weight"] if backbone or public else [])
        self.frozen: nn.Embedding = nn.Embedding.from_pretrained(table, freeze=True)
        self.width = table.shape[1] * (2 if pooling == "ends" else 1)

    @classmethod
    def words(cls, source: str) -> Self:
        """From a vector file, an encoder (`owner/name` or a folder), or a name that Flair knows."""
        if name := public_name(source):
            return cls(source, {}, "mean", public={"name": name, "checksum": None})
        path = Path(source).expanduser()
        if is_vector_file(path) or not ("/" in source or path.is_dir()):
            return cls._filled(source, read_word_vectors(source), "mean")
        backbone = Backbone.find(source, flag="--model.vectors")
        pieces = Pieces(backbone.pieces["tokenizer_json"], backbone.pieces["unknown"])
        label = f"embedding table of {backbone.label}"
        if not backbone.on_hub:
            return cls._filled(label, Table(pieces, _encoder_table(backbone).numpy()), "mean")
        return cls(label, asdict(pieces), "mean", backbone=asdict(backbone))

    @classmethod
    def byte_pairs(cls, source: str) -> Self:
        """From a BPEmb language or a folder. As in Flair, a word is its first and last pair."""
        return cls._filled(source, read_byte_pairs(source), "ends")

    @classmethod
    def _filled(cls, source: str, table: Table, pooling: Pooling) -> Self:
        vectors = cls(source, asdict(table.pieces), pooling, table.vectors.shape)
        vectors.frozen.weight.copy_(_finite(table, source))
        return vectors

    def table_hash(self) -> str:
        return hashlib.sha256(self.frozen.weight.numpy(force=True).data).hexdigest()

    def forward(self, inputs: Inputs, mask: Tensor) -> Tensor:
        return pool_pieces(self.frozen(inputs["ids"]), inputs, mask, self.pooling)


def _finite(table: Table, source: str) -> Tensor:
    if not (vectors := torch.from_numpy(table.vectors)).isfinite().all():
        raise InputError(f"{source} holds vectors that are not finite")
    return vectors


def _encoder_table(backbone: Backbone) -> Tensor:
    table: Tensor = backbone.pretrained().get_input_embeddings().weight.detach()
    table = table - table.mean(0)
    return table * (_SPREAD / table.std())

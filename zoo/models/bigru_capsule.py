"""Bi-GRU with capsules (Ou and Li 2020)."""

from collections.abc import Iterable, Mapping
from typing import Any

import torch
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.splits import Splits
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.embeddings.vectors import StaticVectors
from zoo.features.featurizer import Featurizer
from zoo.layers.capsules import Capsules
from zoo.layers.heads import PostHead
from zoo.layers.recurrent import BiGRU
from zoo.layers.sequence import SequenceLayer
from zoo.models.core.classifier import PostClassifier
from zoo.models.core.settings import Positive, Shaping, Share, Size


class RecurrentNetwork(nn.Module):
    """Word vectors [B, N, D], states h [B, N, H], one pooled vector [B, P], logits [B, L]."""

    def __init__(
        self, embed: Stack, dropout: float, read: nn.Module, pool: nn.Module, head: nn.Module
    ) -> None:
        super().__init__()
        self.embed, self.read, self.pool, self.head = embed, read, pool, head
        self.dropout = nn.Dropout1d(dropout)

    def forward(self, inputs: Inputs) -> Tensor:
        words = self.dropout(self.embed(inputs).transpose(1, 2)).transpose(1, 2)
        logits: Tensor = self.head(self.pool(self.read(words, inputs["mask"]), inputs["mask"]))
        return logits


class BiGRUCapsule(PostClassifier):
    """Fixed word vectors, a Bi-GRU, capsules and a dense layer, on preprocessed tweets.

    Args:
        vectors: Word vectors: a file, a Flair name such as crawl, or an encoder whose embedding
            table stands in. Other languages need their own, or a multilingual encoder's.
        language: The posts' two-letter code. By default the dataset's, or en for your own files.
        hidden_size: The width of each direction of the recurrent layer.
        capsules: How many output capsules there are.
        capsule_size: The width of each.
        routings: Rounds of routing by agreement.
        dense_size: The width of the dense layer.
        dropout: After the dense layer.
        vector_dropout: The share of the vectors' features dropped for a whole post.
        learning_rate: Adam's.
    """

    default_batch_size = 64
    default_epochs = 20
    default_patience = 5

    class Settings(PostClassifier.Settings):
        vectors: Shaping[str] = "google-bert/bert-base-uncased"
        language: str | None = None
        hidden_size: Size = 32
        capsules: Size = 10
        capsule_size: Size = 16
        routings: Positive[int] = 4
        dense_size: Size = 16
        dropout: Share[float] = 0.5
        vector_dropout: Share[float] = 0.3

        def check(self) -> None:
            super().check()
            if (code := self.language) is not None and not (len(code) == 2 and code.islower()):
                raise InputError(f"language must be a code such as en or da, not {code!r}")

    settings: Settings
    language: str | None = None

    @property
    def featurizer(self) -> Featurizer:
        language = self.language or self.settings.language
        return Featurizer(super().featurizer.channels, tweet_language=language)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"vectors": StaticVectors.words(str(self.settings.vectors))}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s, embed = self.settings, Stack(embeddings)
        read = self.recurrent_layer(embed.width)
        pool = self.pooling_layer(read.width)
        head = PostHead(pool.width, s.dense_size, s.dropout, self.label_count)
        self.network = RecurrentNetwork(embed, s.vector_dropout, read, pool, head)

    def recurrent_layer(self, width: int) -> SequenceLayer:
        return BiGRU(width, self.settings.hidden_size)

    def pooling_layer(self, width: int) -> SequenceLayer:
        s = self.settings
        return Capsules(width, s.capsules, s.capsule_size, s.routings)

    def get_ready_to_fit(self) -> None:
        is_new = not self.embeddings
        super().get_ready_to_fit()
        if is_new:
            self.language = self.settings.language or self.splits.language

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> torch.optim.Optimizer:
        return torch.optim.Adam(parameters, lr=self.settings.learning_rate)

    def stored_entry(self) -> dict[str, Any]:
        return super().stored_entry() | {"language": self.language}

    def rebuild(self, saved: dict[str, Any], name: object) -> None:
        super().rebuild(saved, name)
        self.language = saved["language"]

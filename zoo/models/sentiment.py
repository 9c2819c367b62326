"""TPOSD's sentiment model."""

from torch import Tensor

from datamodules.corpora.sentiment import SENTIMENTS
from zoo.layers.pooling import masked_max
from zoo.models.core.pretraining import Helper

NEUTRAL = SENTIMENTS.index("neutral")


class SentimentModel(Helper):
    """P'(.|S') = FF(MAX_POOL(BiLSTM(X'))): word vectors [B, N, D] to logits [B, 3]."""

    subject, classes = "sentiment", len(SENTIMENTS)

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.head(masked_max(self.lstm(vectors, mask), mask))
        return logits

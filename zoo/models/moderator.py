"""One encoder that finds toxic words, names their kinds, and labels the whole post."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn

from datamodules.examples import Schema
from datamodules.splits import Splits
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_max, masked_mean
from zoo.models.core.backbones import load_encoder
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.moderation import ModerationModel
from zoo.models.core.settings import require_positive, require_share


class ModeratorNetwork(nn.Module):
    """Word states [B, N, D] give logits for each word [B, N, 1 + K] and for the post [B, L]."""

    def __init__(self, embed: Stack, hidden_size: int, dropout: float, schema: Schema) -> None:
        super().__init__()
        self.embed = embed
        self.word_head = feed_forward(embed.width, hidden_size, 1 + len(schema.kinds), dropout)
        self.post_head = feed_forward(2 * embed.width, hidden_size, len(schema.labels), dropout)
        # Few words are toxic. Otherwise the first steps learn that by making all states alike.
        nn.init.constant_(self.word_head.get_parameter("4.bias"), -3)

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        states, mask = self.embed(inputs), inputs["mask"]
        post = torch.cat([masked_mean(states, mask), masked_max(states, mask)], dim=1)
        return self.word_head(states), self.post_head(post)


class Moderator(FineTunesEncoder, ModerationModel):
    """Learns spans, their kinds and labels at once. Each post teaches what is known about it.

    Args:
        backbone: The encoder: a hub name, name@revision, a folder, or a trained model.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
        adapter_rank: The rank of the adapters that train. Null trains the encoder's own weights.
        hidden_size: The width of the two heads.
        dropout: In the heads.
        label_weight: The weight of the labels' loss, beside that of the words.
        learning_rate: AdamW's.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a quarter of a step.
        warmup: The share of steps over which the rate rises, before it falls linearly to 0. Null
            keeps the rate constant.
        sure_word: In a flagged post, a word with this chance of being marked is in a span.
        near_best: So is a word that has this share of the best word's chance.
    """

    default_batch_size = 32
    default_epochs = 1

    def __init__(
        self,
        backbone: str = "sentence-transformers/all-MiniLM-L6-v2",
        frozen_layers: int = 0,
        adapter_rank: int | None = 16,
        hidden_size: int = 128,
        dropout: float = 0.1,
        label_weight: float = 1.0,
        learning_rate: float = 1e-3,
        encoder_dropout: bool = False,
        warmup: float | None = 0.06,
        sure_word: float = 0.5,
        near_best: float = 0.8,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.save_hyperparameters()
        require_positive(
            adapter_rank=adapter_rank,
            hidden_size=hidden_size,
            label_weight=label_weight,
            learning_rate=learning_rate,
            sure_word=sure_word,
            near_best=near_best,
        )
        require_share(dropout=dropout, warmup=warmup or 0, sure_word=sure_word, near_best=near_best)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"encoder": load_encoder(self.settings, "mean")}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s, embed = self.settings, Stack(embeddings)
        self.network = ModeratorNetwork(embed, s.hidden_size, s.dropout, self.task.schema)

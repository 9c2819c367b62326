"""One encoder that finds toxic words, names their kinds, and labels the whole post."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from datamodules.examples import Schema
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_max, masked_mean
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.moderation import ModerationModel
from zoo.models.core.settings import Share, Size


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
        hidden_size: The width of the two heads.
        dropout: In the heads.
    """

    default_batch_size = 32
    default_epochs = 1

    class Settings(FineTunesEncoder.Settings, ModerationModel.Settings):
        backbone = "sentence-transformers/all-MiniLM-L6-v2"
        adapter_rank = 16
        encoder_dropout = False
        hidden_size: Size = 128
        dropout: Share[float] = 0.1

    settings: Settings

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s, embed = self.settings, Stack(embeddings)
        self.network = ModeratorNetwork(embed, s.hidden_size, s.dropout, self.task.schema)

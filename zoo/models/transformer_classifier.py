"""The strong reference for offensive posts: a tuned encoder under a two-layer head."""

from collections.abc import Mapping

from torch import Tensor, nn

from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_mean
from zoo.models.core.classifier import PostClassifier
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.settings import Share, Size


class TransformerNetwork(nn.Module):
    """Word states [B, N, D], their mean [B, D], logits [B, L]."""

    def __init__(self, embed: Stack, hidden_size: int, dropout: float, labels: int) -> None:
        super().__init__()
        self.embed = embed
        self.head = feed_forward(embed.width, hidden_size, labels, dropout)

    def forward(self, inputs: Inputs) -> Tensor:
        logits: Tensor = self.head(masked_mean(self.embed(inputs), inputs["mask"]))
        return logits


class TransformerClassifier(FineTunesEncoder, PostClassifier):
    """The taggers' encoder on the untouched post, averaged over its words.

    Args:
        hidden_size: The width of the head.
        dropout: In the head.
    """

    default_batch_size = 32
    default_epochs = 3

    class Settings(FineTunesEncoder.Settings, PostClassifier.Settings):
        backbone = "FacebookAI/roberta-base"
        hidden_size: Size = 256
        dropout: Share[float] = 0.1
        learning_rate = 2e-5

    settings: Settings

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = TransformerNetwork(
            Stack(embeddings), s.hidden_size, s.dropout, self.label_count
        )

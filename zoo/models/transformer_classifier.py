"""The strong reference for offensive posts: a tuned encoder under a two-layer head."""

from collections.abc import Mapping

from torch import Tensor, nn

from datamodules.splits import Splits
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_mean
from zoo.models.core.backbones import load_encoder
from zoo.models.core.classifier import PostClassifier
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.settings import require_positive, require_share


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
        backbone: The encoder: a hub name, name@revision, a folder, or a trained model.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
        hidden_size: The width of the head.
        dropout: In the head.
        learning_rate: AdamW's.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a quarter of a step.
        warmup: The share of steps over which the rate rises, before it falls linearly to 0. Null
            keeps the rate constant.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
    """

    default_batch_size = 32
    default_epochs = 3

    def __init__(
        self,
        backbone: str = "FacebookAI/roberta-base",
        frozen_layers: int = 0,
        hidden_size: int = 256,
        dropout: float = 0.1,
        learning_rate: float = 2e-5,
        encoder_dropout: bool = True,
        warmup: float | None = 0.06,
        adapter_rank: int | None = None,
    ) -> None:
        super().__init__()
        self.save_hyperparameters()
        require_positive(
            adapter_rank=adapter_rank, hidden_size=hidden_size, learning_rate=learning_rate
        )
        require_share(dropout=dropout, warmup=warmup or 0)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"encoder": load_encoder(self.settings, "mean")}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = TransformerNetwork(
            Stack(embeddings), s.hidden_size, s.dropout, self.label_count
        )

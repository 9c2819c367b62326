"""S-NLP's baseline and teacher: a tuned encoder under a two-layer head."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor, nn

from datamodules.examples import Example
from datamodules.splits import Splits
from datamodules.text.words import Word
from losses.tagging import balanced_weights, smooth_labels, word_cross_entropy
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.features.channels import Arrays
from zoo.layers.heads import feed_forward
from zoo.models.core.backbones import load_encoder
from zoo.models.core.batches import Batch
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.raters import LearnsFromRaters
from zoo.models.core.settings import Shaping, Share, Size
from zoo.models.core.tagger import tagged_from_half

TOXIC_ROBERTA = "unitary/unbiased-toxic-roberta"


class ToxicRoBERTa(FineTunesEncoder, LearnsFromRaters):
    """e = the sum of a word's subword states;  p = softmax(W_c ReLU(W_h e + b_h) + b_c).

    Args:
        layers: Its layers that the head reads, side by side. -1 is the last, as in the paper.
        hidden_size: The width of the head.
        dropout: In the head.
        label_smoothing: The share of each gold label that is spread over both classes.
        balanced_loss: Weigh toxic words less in posts that have many.
    """

    default_batch_size = 8
    default_epochs = 5

    class Settings(FineTunesEncoder.Settings, LearnsFromRaters.Settings):
        backbone = TOXIC_ROBERTA
        layers: Shaping[list[int]] = [-1]  # noqa: RUF012
        hidden_size: Size = 150
        dropout: Share[float] = 0.3
        label_smoothing: Share[float] = 0.15
        balanced_loss: bool = True
        learning_rate = 1e-5
        warmup = None

    settings: Settings

    @property
    def backbone(self) -> str:
        return str(self.settings.backbone)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"encoder": load_encoder(self.settings, "sum", self.backbone)}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        stack, s = Stack(embeddings), self.settings
        head = feed_forward(stack.width, s.hidden_size, 2 + self.kind_count, s.dropout)
        self.network = nn.Sequential(stack, head)

    def word_labels(self, example: Example, toxic: Tensor) -> tuple[Tensor, Tensor]:
        """Each word's distribution over not toxic and toxic [N, 2], and whether it counts [N]."""
        labels = smooth_labels(toxic.long(), 2, self.settings.label_smoothing)
        return labels, torch.ones_like(toxic, dtype=torch.bool)

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        targets = super().targets(example, words)
        labels, counts = self.word_labels(example, torch.from_numpy(targets["toxic"]))
        weights = counts.float()
        if self.settings.balanced_loss:
            weights *= balanced_weights(((labels[:, 1] > 0.5) & counts)[None])[0]
        return targets | {"classes": labels.numpy(), "weights": weights.numpy()}

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        return {"loss": word_cross_entropy(logits, batch["classes"], batch["weights"])}

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        return tagged_from_half(logits.float().softmax(2)[:, :, 1])

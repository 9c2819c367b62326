"""An adaptation of DUAL-MRC (Mao et al. 2021): toxic spans as the answers to one question."""

from collections.abc import Mapping, Sequence

import numpy as np
import torch
from torch import Tensor, nn

from datamodules.examples import Example
from datamodules.text.words import Tag, Word
from losses.tagging import word_binary_cross_entropy
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.features.channels import Arrays
from zoo.models.core.batches import Batch
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.raters import LearnsFromRaters
from zoo.models.core.settings import Shaping, Share


class DualMRC(FineTunesEncoder, LearnsFromRaters):
    """An encoder reads the question, then the post. Two heads mark where spans start and end.

    Args:
        question: What stands before every post.
        dropout: Before the heads.
    """

    default_batch_size = 16
    default_epochs = 3

    class Settings(FineTunesEncoder.Settings, LearnsFromRaters.Settings):
        question: Shaping[str] = "Which words are offensive?"
        dropout: Share[float] = 0.1
        learning_rate = 3e-5

    settings: Settings

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        embed, dropout = Stack(embeddings), nn.Dropout(self.settings.dropout)
        self.network = nn.Sequential(embed, dropout, nn.Linear(embed.width, 2 + self.kind_count))

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        targets = super().targets(example, words)
        tags = targets["tags"]
        ends = (tags != Tag.OUTSIDE) & (np.append(tags[1:], Tag.OUTSIDE) != Tag.INSIDE)
        return targets | {"edges": np.stack([tags == Tag.BEGIN, ends], axis=1).astype(np.float32)}

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        start, end = (
            word_binary_cross_entropy(logits[:, :, n], batch["edges"][:, :, n], batch["mask"])
            for n in (0, 1)
        )
        return {"loss": start + end, "start": start, "end": end}

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        edges = logits.float().sigmoid() * batch["mask"][:, :, None]
        starts, ends = (edges > 0.5).float().unbind(2)
        tags = (enclosed(starts, ends) > 0) * torch.where(starts > 0, Tag.BEGIN, Tag.INSIDE)
        return {"scores": enclosed(*edges.unbind(2)), "tags": tags}


def enclosed(starts: Tensor, ends: Tensor) -> Tensor:
    """How surely each word lies between a start and the end that belongs to it. All are [B, N].

    On zeros and ones, this pairs each end with the nearest start before it.
    """
    closing = _still_open(ends.flip(1), starts.flip(1)).flip(1)
    return torch.minimum(_still_open(starts, ends), closing).clamp(0, 1)


def _still_open(starts: Tensor, ends: Tensor) -> Tensor:
    """open[n] = max(starts[n], open[n - 1] - ends[n - 1])"""
    ended = ends.cumsum(1) - ends
    place = torch.ones_like(starts).cumsum(1)
    so_far = place[:, None, :] <= place[:, :, None]  # ONNX has no cummax
    return ((starts + ended)[:, None, :] * so_far).amax(2) - ended

"""An adaptation of DUAL-MRC (Mao et al. 2021): toxic spans as the answers to one question."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from datamodules.examples import Example
from datamodules.splits import Splits
from datamodules.text.words import Tag, Word
from losses.tagging import word_binary_cross_entropy
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.features.channels import Arrays
from zoo.models.core.backbones import load_encoder
from zoo.models.core.batches import Batch
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.settings import require_positive, require_share
from zoo.models.core.tagger import SpanTagger


class DualMRC(FineTunesEncoder, SpanTagger):
    """An encoder reads the question, then the post. Two heads mark where spans start and end.

    Args:
        backbone: The encoder: a hub name, name@revision, a folder, or a trained model.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
        question: What stands before every post.
        dropout: Before the heads.
        learning_rate: AdamW's.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a quarter of a step.
        warmup: The share of steps over which the rate rises, before it falls linearly to 0. Null
            keeps the rate constant.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
    """

    default_batch_size = 16
    default_epochs = 3

    def __init__(
        self,
        backbone: str = "google-bert/bert-base-uncased",
        frozen_layers: int = 0,
        question: str = "Which words are offensive?",
        dropout: float = 0.1,
        learning_rate: float = 3e-5,
        encoder_dropout: bool = True,
        warmup: float | None = 0.06,
        *args: Any,
        adapter_rank: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.save_hyperparameters()
        require_positive(adapter_rank=adapter_rank, learning_rate=learning_rate)
        require_share(dropout=dropout, warmup=warmup or 0)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"encoder": load_encoder(self.settings, "mean")}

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

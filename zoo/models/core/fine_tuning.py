"""The learning-rate schedule, and what the models that fine-tune an encoder share."""

from typing import Any, Self

from lightning.pytorch import Trainer
from torch.optim import Optimizer
from transformers import get_linear_schedule_with_warmup

from datamodules.splits import Splits
from zoo.embeddings.embedding import WordEmbedding
from zoo.models.core.backbones import load_encoder
from zoo.models.core.base import ZooModel
from zoo.models.core.settings import Positive, Shaping, Share


class FineTunesEncoder(ZooModel):
    """A model whose one embedding is a transformer that trains.

    Args:
        backbone: The encoder: a hub name, name@revision, a folder, or a trained model.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a sixth of a step.
        warmup: The share of steps over which the rate rises, before it falls linearly to 0. Null
            keeps the rate constant.
    """

    class Settings(ZooModel.Settings):
        backbone: Shaping[str] = "google-bert/bert-base-uncased"
        frozen_layers: Shaping[int] = 0
        adapter_rank: Shaping[Positive[int | None]] = None
        encoder_dropout: bool = True
        warmup: Share[float | None] = 0.06

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"encoder": load_encoder(self.settings, "mean")}

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        for encoder in self.embeddings.values():
            encoder.train(mode and self.settings.encoder_dropout)
        return self

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any] | None:
        if self.settings.warmup is None:
            return None
        return warm_up_and_decay(optimizer, self.trainer, self.settings.warmup)


def warm_up_and_decay(optimizer: Optimizer, trainer: Trainer, warmup: float) -> dict[str, Any]:
    """The rate rises over the share `warmup` of all steps, then falls linearly to 0."""
    steps = int(trainer.estimated_stepping_batches)
    schedule = get_linear_schedule_with_warmup(optimizer, round(warmup * steps), steps)
    return {"scheduler": schedule, "interval": "step"}

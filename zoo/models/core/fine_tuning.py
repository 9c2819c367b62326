"""The learning-rate schedule, and what the models that fine-tune an encoder share."""

from typing import Any, Self

from lightning.pytorch import Trainer
from torch.optim import Optimizer
from transformers import get_linear_schedule_with_warmup

from zoo.models.core.base import ZooModel


class FineTunesEncoder(ZooModel):
    """Gives effect to the settings `encoder_dropout` and `warmup`."""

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

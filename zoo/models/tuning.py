"""What the models that tune an encoder share."""

from typing import Any, Self

from torch.optim import Optimizer
from transformers import get_linear_schedule_with_warmup

from zoo.models.base import Post, ZooModel


class TunesEncoder(ZooModel[Post]):
    """Gives effect to the settings `encoder_dropout` and `warmup`."""

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        for encoder in self.embeddings.values():
            encoder.train(mode and self.settings.encoder_dropout)
        return self

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any] | None:
        if self.settings.warmup is None:
            return None
        steps = int(self.trainer.estimated_stepping_batches)
        schedule = get_linear_schedule_with_warmup(
            optimizer, round(self.settings.warmup * steps), steps
        )
        return {"scheduler": schedule, "interval": "step"}

"""Learning-rate schedules, in the form that Lightning takes them."""

from typing import Any, Literal

from lightning.pytorch import cli
from torch.optim import Optimizer, lr_scheduler

from datamodules.errors import InputError

MONITOR = "val_score"
Interval = Literal["epoch", "step"]


class ReduceLROnPlateau(cli.ReduceLROnPlateau):
    """Lowers the rate when a logged figure stalls. Torch and Lightning both have one of this name.

    Args:
        monitor: The figure to watch.
    """

    def __init__(self, optimizer: Optimizer, monitor: str = MONITOR, **settings: Any) -> None:
        super().__init__(optimizer, monitor, **settings)


def stepped_every(interval: Interval, scheduler: lr_scheduler.LRScheduler) -> dict[str, Any]:
    monitor = getattr(scheduler, "monitor", MONITOR)
    watches = isinstance(scheduler, lr_scheduler.ReduceLROnPlateau)
    if watches and interval == "step" and monitor.startswith("val_"):
        raise InputError(f"{monitor} is not new after each step; leave out --lr_scheduler_interval")
    return {"scheduler": scheduler, "monitor": monitor, "interval": interval}

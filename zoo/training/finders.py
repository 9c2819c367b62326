"""Making what Lightning's LearningRateFinder and BatchSizeFinder find the settings of the run."""

from collections.abc import Iterable
from functools import partial
from typing import Any, cast

from lightning.pytorch import Callback, LightningModule, Trainer
from lightning.pytorch.callbacks import BatchSizeFinder
from lightning.pytorch.cli import OptimizerCallable
from torch.optim import Optimizer

from datamodules.datamodule import ToxicDataModule
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import stored_record
from zoo.runs.record import Record
from zoo.training.recipe import listed

_RATE_FINDER, _SIZE_FINDER = "LearningRateFinder", "BatchSizeFinder"


class FoundSettings(Callback):
    """Runs after the finders. In `config`, their findings take their place."""

    def __init__(self, config: Record, data: ToxicDataModule) -> None:
        self.config, self.data = config, data
        self.finders = _remove_finders(config["trainer"])

    def on_fit_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if _SIZE_FINDER in self.finders:
            self.config["data"] |= {"batch_size": self.data.batch_size, "global_batch_size": None}
            cast(ZooModel, pl_module).trained_on["settings"] = dict(self.data.settings)
        if _RATE_FINDER in self.finders:
            self._adopt_rate(cast(ZooModel, pl_module))
        if self.finders:
            # A schedule that was made before the search would bring back the old rate and length.
            trainer.strategy.setup_optimizers(trainer)

    def on_fit_end(self, trainer: Any, pl_module: LightningModule) -> None:
        # It would search again in the closing validation, and change the recorded size.
        trainer.callbacks = [x for x in trainer.callbacks if not isinstance(x, BatchSizeFinder)]

    def _adopt_rate(self, model: ZooModel) -> None:
        rate = model.settings.learning_rate = float(model.settings.learning_rate)
        settings = self.config["model"]["init_args"]
        if rate == settings["learning_rate"]:  # the finder had nothing to suggest
            return
        settings["learning_rate"] = rate
        if model.optimizer_factory:
            self.config["optimizer"]["init_args"]["lr"] = rate
            model.optimizer_factory = partial(_optimizer_at, rate, model.optimizer_factory)


def reuse_findings(options: Any, checkpoint: Record) -> None:
    """Change the parsed options of a resume, so that it does not search again."""
    stored = stored_record(checkpoint).get("config", {})
    finders = _remove_finders(options.trainer)
    if _SIZE_FINDER in finders and stored:
        options.data.batch_size, options.data.global_batch_size = stored["data"]["batch_size"], None
    if _RATE_FINDER in finders:
        options.model.init_args.learning_rate = checkpoint["hyper_parameters"]["learning_rate"]
        if options.optimizer and stored.get("optimizer"):
            options.optimizer.init_args.lr = stored["optimizer"]["init_args"]["lr"]


def _remove_finders(trainer_settings: Any) -> set[str]:
    """Returns the names of those that were there."""
    callbacks = [
        (callback["class_path"].rpartition(".")[2], callback)
        for callback in listed(trainer_settings.get("callbacks"))
    ]
    finders = {name for name, _ in callbacks} & {_RATE_FINDER, _SIZE_FINDER}
    if finders:
        trainer_settings["callbacks"] = [x for name, x in callbacks if name not in finders]
    return finders


def _optimizer_at(rate: float, make: OptimizerCallable, parameters: Iterable[Any]) -> Optimizer:
    optimizer = make(parameters)
    for group in optimizer.param_groups:
        group["lr"] = rate
    return optimizer

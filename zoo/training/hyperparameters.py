"""Telling the loggers what is being run, so that their tables can tell runs apart."""

from typing import cast

from lightning.pytorch import Callback, LightningModule, Trainer

from datamodules.datamodule import ToxicDataModule
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import model_name
from zoo.runs.record import Record


class LogHyperparameters(Callback):
    """Lightning's own logging has only the model's arguments, as they were before any search."""

    def __init__(self, config: Record, data: ToxicDataModule) -> None:
        self.config, self.data = config, data
        self._logged = False

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self._logged or not trainer.loggers:
            return
        model, self._logged = cast(ZooModel, pl_module), True
        replacements = {x: self.config[x] for x in ("optimizer", "lr_scheduler") if self.config[x]}
        hyperparameters = {
            **model.hparams,
            **replacements,
            "model": model_name(type(model)),
            "seed": self.config["seed_everything"],
            "dataset": model.splits.name,
            "trained_on": model.splits.training_set,
            "batch_size": self.data.batch_size,
            "global_batch_size": self.data.global_batch_size,
        }
        for logger in trainer.loggers:
            logger.log_hyperparams(hyperparameters)
            logger.save()

    on_validation_start = on_test_start = on_predict_start = on_train_start

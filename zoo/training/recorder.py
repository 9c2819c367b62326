"""The callback that gathers the facts of a training run and puts them in each checkpoint."""

import logging
import sys
import time
import uuid
from typing import Any, cast

import torch
from lightning.fabric.plugins.environments.slurm import SLURMEnvironment
from lightning.pytorch import Callback, LightningModule, Trainer

from datamodules.examples import describe_posts, describe_spans
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import model_name
from zoo.models.core.schedules import MONITOR
from zoo.runs.record import Record, environment, peak_memory_gb

log = logging.getLogger(__name__)


class Recorder(Callback):
    """`record` describes the run so far. It carries on from a checkpoint's when one is resumed."""

    def __init__(self, config: Record) -> None:
        self.config = config
        self.record: Record = {}
        self._figures: list[str] = []
        self._created = self._lap = time.perf_counter()

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        model, self._lap = cast(ZooModel, pl_module), time.perf_counter()
        splits, earlier = model.splits, self.record.get("training", {})
        self.record = {
            "run_id": self.record.get("run_id", uuid.uuid4().hex),
            "model": model_name(type(model)),
            **model.task.as_stored(),
            "dataset": splits.name,
            "trained_on": splits.training_set,
            "seed": self.config["seed_everything"],
            **model.describe(),
            "extra_data": model.extra_data,
            "training": {
                **earlier,
                "preparation_seconds": round(
                    earlier.get("preparation_seconds", 0) + self._lap - self._created, 1
                ),
                "seconds": earlier.get("seconds", 0),
                "global_batch_size": trainer.datamodule.global_batch_size,  # type: ignore[attr-defined]
            },
            "data": {
                **model.trained_on,
                "files": splits.store.hashes,
                "train": describe_posts(splits["train"]),
                "train_spans": describe_spans(splits["train"]),
                "tuned_on": describe_posts(splits.decoder_validation),
            },
            "config": self.config,
            **environment(),
        }
        self.record["hardware"] |= describe_devices(trainer)
        if (job := SLURMEnvironment.job_id()) is not None:
            self.record["slurm_job"] = job

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._figures = [
            f"{name} {100 * value:.2f}"
            for name, value in trainer.callback_metrics.items()
            if not trainer.sanity_checking and (name.startswith("val_f1") or name == MONITOR)
        ]

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._update(trainer)
        figures, self._figures = self._figures, []
        if trainer.is_global_zero and not sys.stderr.isatty():  # a log file keeps no progress bar
            line = ", ".join(figures) or "not validated"
            seconds = self.record["training"]["seconds"]
            log.info("\nEpoch %d, %.0f s: %s", trainer.current_epoch, seconds, line)

    def on_save_checkpoint(
        self, trainer: Trainer, pl_module: LightningModule, checkpoint: dict[str, Any]
    ) -> None:
        self._update(trainer)

    def state_dict(self) -> Record:
        return self.record

    def load_state_dict(self, state_dict: Record) -> None:
        self.record = state_dict

    def _update(self, trainer: Trainer) -> None:
        if training := self.record.get("training"):
            started, self._lap = self._lap, time.perf_counter()
            training["seconds"] = round(training["seconds"] + self._lap - started, 1)
            training["epochs"] = trainer.current_epoch + 1
            training["steps"] = trainer.global_step
            training["peak_memory_gb"] = peak_memory_gb()


def describe_devices(trainer: Trainer) -> Record:
    device = trainer.strategy.root_device
    name = torch.cuda.get_device_name(device) if device.type == "cuda" else device.type
    return {"device": name, "processes": trainer.world_size, "threads": torch.get_num_threads()}

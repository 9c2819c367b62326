"""What it takes for a killed run to end like one that was left alone."""

import io
import os
from pathlib import Path
from typing import Any

import torch
from lightning.pytorch import Callback, LightningModule, Trainer
from lightning.pytorch.callbacks import ModelCheckpoint
from lightning.pytorch.plugins.io import TorchCheckpointIO
from torch import Tensor

from datamodules.io.storage import atomic_path
from zoo.models.core.ranks import from_all_ranks


class AtomicCheckpoints(TorchCheckpointIO):
    """Lightning's own copies the file from another disk, which a kill can cut short."""

    def save_checkpoint(
        self, checkpoint: dict[str, Any], path: str | Path, storage_options: Any = None
    ) -> None:
        if "://" in os.fspath(path) or storage_options is not None:
            return super().save_checkpoint(checkpoint, path, storage_options)
        torch.save(checkpoint, content := io.BytesIO())
        with atomic_path(Path(path)) as scratch, scratch.open("wb") as file:
            file.write(content.getbuffer())
            file.flush()
            os.fsync(file.fileno())


class ExactResume(Callback):
    """Restores what Lightning forgets.

    That is each rank's random state, having stopped early, a plateau's steps and the best epoch.
    """

    def __init__(self) -> None:
        self._pending: list[Tensor] = []
        self._watched: dict[str, Tensor] = {}
        self._epoch_ended = False

    def on_save_checkpoint(
        self, trainer: Trainer, pl_module: LightningModule, checkpoint: dict[str, Any]
    ) -> None:
        own = [source.get_rng_state() for source in _random_sources(trainer)]
        checkpoint["random_states"] = from_all_ranks(own, trainer.world_size)
        watched = {config.monitor for config in trainer.lr_scheduler_configs}
        checkpoint["watched"] = {x: y for x, y in trainer.callback_metrics.items() if x in watched}

    def on_load_checkpoint(
        self, trainer: Trainer, pl_module: LightningModule, checkpoint: dict[str, Any]
    ) -> None:
        for saver in trainer.checkpoint_callbacks:
            state = checkpoint["callbacks"].get(saver.state_key)
            if state and isinstance(saver, ModelCheckpoint):
                _follow_moved_folder(state, str(saver.dirpath))
        ranks = checkpoint.get("random_states", [])
        if len(ranks) == trainer.world_size:
            self._pending = ranks[trainer.global_rank]
        if watched := checkpoint.get("watched"):
            epochs = checkpoint["loops"]["fit_loop"]["epoch_progress"]["total"]
            self._watched, self._epoch_ended = watched, epochs["processed"] > epochs["completed"]

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if any(x.wait_count >= max(1, x.patience) for x in trainer.early_stopping_callbacks):
            trainer.should_stop = True
        trainer.callback_metrics.update(self._watched)
        if self._epoch_ended:  # Lightning saves before it steps such a scheduler
            trainer.fit_loop.epoch_loop.update_lr_schedulers(
                "epoch", update_plateau_schedulers=True
            )
        self._watched, self._epoch_ended = {}, False

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        trainer.fit_loop._restarting = False  # or it skips that step in the epoch that it resumed

    def on_train_batch_start(self, trainer: Trainer, *_: Any) -> None:
        states, self._pending = self._pending, []
        for source, state in zip(_random_sources(trainer), states, strict=False):
            source.set_rng_state(state)


def _follow_moved_folder(state: dict[str, Any], folder: str) -> None:
    """In a folder that has moved, Lightning forgets the best score, and replaces the best epoch."""

    def moved(path: str) -> str:
        return path and str(Path(folder, Path(path).name))

    if folder != state["dirpath"] and Path(moved(state["best_model_path"])).is_file():
        state["dirpath"] = folder
        state["best_k_models"] = {moved(path): x for path, x in state["best_k_models"].items()}
        for key in ("best_model_path", "kth_best_model_path", "last_model_path"):
            state[key] = moved(state[key])


def _random_sources(trainer: Trainer) -> list[Any]:
    module = torch.get_device_module(trainer.strategy.root_device)
    return [torch, module] if hasattr(module, "get_rng_state") else [torch]

"""What the zoo adds to a Trainer, unless the user's options say otherwise."""

import sys
from pathlib import Path
from typing import Any

from lightning.pytorch import Callback
from lightning.pytorch.callbacks import EarlyStopping, ModelCheckpoint, ProgressBar, TQDMProgressBar
from lightning.pytorch.loggers import CSVLogger
from lightning.pytorch.plugins import CheckpointIO

from zoo.models.core.base import ZooModel
from zoo.models.core.schedules import MONITOR
from zoo.training.last_checkpoint import LastCheckpoint
from zoo.training.recipe import listed
from zoo.training.resuming import AtomicCheckpoints


def trainer_arguments(
    options: Any, model: ZooModel, run_dir: Path, fitting: bool
) -> dict[str, Any]:
    """The arguments that take the place of those in `options`, the parsed --trainer flags."""
    arguments: dict[str, Any] = {
        "callbacks": listed(options.callbacks) + _callbacks(options, model, run_dir, fitting),
        # Lightning saves SLURM's checkpoints here, and resumes from any that it finds here.
        "default_root_dir": run_dir,
        "enable_autolog_hparams": False,  # LogHyperparameters does it
    }
    plugins = listed(options.plugins)
    strategy_saves = not isinstance(options.strategy, str) or options.strategy.startswith(
        ("fsdp", "deepspeed", "xla")
    )
    if not strategy_saves and not any(isinstance(x, CheckpointIO) for x in plugins):
        arguments["plugins"] = [*plugins, AtomicCheckpoints()]
    if options.logger in (None, True):
        arguments["logger"] = fitting and CSVLogger(run_dir, name="logs")
    if not fitting:
        arguments["enable_checkpointing"] = False
    if options.max_epochs is None and options.max_steps == -1:
        arguments["max_epochs"] = model.default_epochs
    return arguments


def _callbacks(options: Any, model: ZooModel, run_dir: Path, fitting: bool) -> list[Callback]:
    def wanted(kind: type, enabled: bool | None = None) -> bool:
        given = any(isinstance(callback, kind) for callback in listed(options.callbacks))
        return enabled is not False and not given

    callbacks: list[Callback] = []
    if wanted(ProgressBar, options.enable_progress_bar):
        callbacks.append(TQDMProgressBar(refresh_rate=1 if sys.stderr.isatty() else 25))
    if fitting and wanted(EarlyStopping):
        patience = model.default_patience
        callbacks.append(
            EarlyStopping(MONITOR, mode="max", patience=patience, check_on_train_epoch_end=False)
        )
    if fitting and wanted(ModelCheckpoint, options.enable_checkpointing):
        callbacks.append(
            ModelCheckpoint(run_dir, "best", MONITOR, mode="max", enable_version_counter=False)
        )
    if fitting and options.enable_checkpointing is not False:
        callbacks.append(LastCheckpoint(run_dir / "last.ckpt"))
    return callbacks

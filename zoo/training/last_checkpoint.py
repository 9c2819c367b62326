"""Keeping `last.ckpt` up to date, however a run ends."""

import logging
import signal
import threading
import time
from pathlib import Path
from typing import Any

from lightning.pytorch import LightningModule, Trainer
from lightning.pytorch.callbacks import Checkpoint

log = logging.getLogger(__name__)

_STOPS = [getattr(signal, x) for x in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, x)]
_SECONDS_BETWEEN_SAVES = 600


class LastCheckpoint(Checkpoint):
    """Saves after each epoch and validation, every ten minutes, and when told to stop.

    A signal only takes note, and the run stops after the step, where a resume is exact. Lightning
    itself would train on to the end of the epoch. A second Ctrl-C stops at once.
    """

    def __init__(self, path: Path) -> None:
        self.path, self._signal, self._saved_at = path, 0, 0.0
        self._handlers: dict[int, Any] = {}

    def on_train_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._saved_at = time.monotonic()
        if threading.current_thread() is threading.main_thread():
            # One that nohup ignores, or on which SLURM requeues, keeps its meaning.
            cluster = getattr(trainer.strategy, "cluster_environment", None)
            requeue = getattr(cluster, "requeue_signal", None)
            stops = [x for x in _STOPS if x != requeue and signal.getsignal(x) != signal.SIG_IGN]
            self._handlers = {number: signal.signal(number, self._take_note) for number in stops}

    def on_train_batch_end(self, trainer: Trainer, *args: Any) -> None:
        done, every = args[-1] + 1, trainer.val_check_batch or float("inf")
        counted = done if trainer.check_val_every_n_epoch else trainer.fit_loop.total_batch_idx + 1
        validates_next = trainer.enable_validation and counted % every == 0
        if trainer.is_last_batch or validates_next or done % trainer.accumulate_grad_batches:
            return  # a resume from here would skip that validation, or lose those gradients
        is_due = time.monotonic() - self._saved_at > _SECONDS_BETWEEN_SAVES
        if trainer.strategy.reduce_boolean_decision(is_due or bool(self._signal), all=False):
            self._save(trainer)

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if trainer.state.fn == "fit" and not (trainer.sanity_checking or trainer.is_last_batch):
            self._save(trainer)

    def on_train_epoch_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        self._save(trainer)

    def on_train_end(self, *_: Any) -> None:
        for number, handler in self._handlers.items():
            signal.signal(number, handler)
        self._handlers = {}

    def on_exception(self, *_: Any) -> None:
        self.on_train_end()

    def _take_note(self, number: int, _frame: object) -> None:
        if self._signal and number == signal.SIGINT:
            raise KeyboardInterrupt
        self._signal = number

    def _save(self, trainer: Any) -> None:
        if not trainer.fast_dev_run:
            trainer.save_checkpoint(self.path, weights_only=False)
        self._saved_at = time.monotonic()
        if trainer.strategy.reduce_boolean_decision(bool(self._signal), all=False):
            if trainer.is_global_zero:
                step = trainer.global_step
                log.warning("\nStopped after step %d; resume with --ckpt_path %s", step, self.path)
            raise SystemExit(128 + (self._signal or signal.SIGTERM))

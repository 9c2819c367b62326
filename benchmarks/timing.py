"""Clocks, and the table that the benchmarks print."""

import math
import multiprocessing
import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import Any, TypeVar

import torch
from lightning.pytorch import Callback, Trainer

from zoo.runs.record import environment, peak_memory_gb

T = TypeVar("T")


def now() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()


def seconds_of(work: Callable[[], object]) -> float:
    started = now()
    work()
    return now() - started


class EpochTimer(Callback):
    """Keeps the last epoch's time, without validation."""

    def on_train_epoch_start(self, *_: Any) -> None:
        self._started = now()

    def on_validation_start(self, *_: Any) -> None:
        self.seconds = now() - self._started


def timed_trainer(timer: EpochTimer, **settings: Any) -> Trainer:
    """A Trainer that prints and saves nothing, so that only the training is timed."""
    return Trainer(
        num_sanity_val_steps=0,
        callbacks=[timer],
        logger=False,
        enable_checkpointing=False,
        enable_progress_bar=False,
        enable_model_summary=False,
        **settings,
    )


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, each row as soon as it is measured, and then the hardware."""
    for row in (header, ["---"] * len(header)):
        print("|", " | ".join(row), "|")
    for cells in rows:
        print("|", " | ".join(map(str, cells)), "|", flush=True)
    facts = environment()
    hardware, versions = facts["hardware"], facts["versions"]
    print(
        f"\n{hardware['cpu']}, {torch.get_num_threads()} of {hardware['cores']} cores,",
        ", ".join(f"{name} {version}" for name, version in versions.items()),
        end="\n\n",
    )


def in_a_new_process(work: Callable[[], T]) -> tuple[T, float]:
    """Its result, and the peak memory of its process in GB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as process:
        return process.submit(_with_peak_memory, work).result()


def _with_peak_memory(work: Callable[[], T]) -> tuple[T, float]:
    return work(), peak_memory_gb() or math.nan

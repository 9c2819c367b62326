"""Timing a sample of an epoch's steps, and scaling the time to the whole epoch."""

import json
import os
from collections.abc import Callable, Sequence, Sized
from pathlib import Path
from typing import Any, TypeVar, cast
from unittest.mock import patch

from lightning.pytorch import Callback, Trainer, seed_everything
from torch.utils.data import DataLoader

from benchmarks.speed.timing import now, seconds_of
from datamodules import ToxicDataModule
from datamodules.batching import LengthBuckets
from datamodules.examples import Example
from zoo.models.core.base import ZooModel

T = TypeVar("T")
_QUIET: dict[str, Any] = dict.fromkeys(
    ["logger", "enable_checkpointing", "enable_progress_bar", "enable_model_summary"], False
)


def spread(batches: Sequence[T], steps: int, size: Callable[[T], int]) -> list[T]:
    """The middle one of each of `steps` equal groups, from the smallest batches to the largest."""
    ordered, steps = sorted(batches, key=size), min(steps, len(batches))
    return [ordered[(2 * step + 1) * len(ordered) // (2 * steps)] for step in range(steps)]


def sample_posts(
    train: Sequence[Example], split: Callable[[str], Sized], batch_size: int, steps: int
) -> list[Example]:
    """Some of our DataModule's batches, in a row. `split` gives what they are padded in."""
    lengths = [len(split(post.text)) for post in train]
    batches = list(LengthBuckets(lengths, batch_size, shuffle=True))
    timed = spread(batches, steps, lambda batch: max(lengths[n] for n in batch))
    return [train[n] for batch in timed for n in batch]


class _InTheirOrder(ToxicDataModule):
    """Keeps a sample's batches. To group so few posts anew would pad them more than an epoch's."""

    def train_dataloader(self) -> DataLoader[Any]:
        posts, size = super().train_dataloader().dataset, self.global_batch_size
        places = list(range(len(cast(Sized, posts))))
        return DataLoader(posts, None, sampler=[places[x : x + size] for x in places[::size]])


class Fit(Callback):
    """Fits a model on some posts, from an empty feature cache. Trainer settings pass through.

    With a `batch_size`, the posts are those of `sample_posts`.

    Attributes:
        seconds: The last epoch's, without validation.
        encoding: The seconds that frozen features took, which no epoch includes.
    """

    def __init__(self, posts: Sequence[Example], batch_size: int | None, scratch: Path) -> None:
        rows = (
            {"text": x.text, "spans": sorted(x.offsets or ()), "label": int(bool(x.spans))}
            for x in posts
        )
        train, val = scratch / "train.jsonl", scratch / "val.jsonl"
        train.write_text("\n".join(map(json.dumps, rows)), "utf-8")
        val.write_text('{"text": "Unused.", "spans": [], "label": 0}', "utf-8")
        self._posts, self._cache = posts, str(scratch / "cache")
        data_class = _InTheirOrder if batch_size else ToxicDataModule
        self._data = data_class(train=str(train), val=str(val), batch_size=batch_size)

    def run(self, model: ZooModel, **settings: Any) -> Trainer:
        seed_everything(0, verbose=False)
        settings = {**_QUIET, "accelerator": "cpu", "max_epochs": 1, **settings}
        trainer = Trainer(num_sanity_val_steps=0, devices=1, callbacks=[self], **settings)
        with patch.dict(os.environ, TOXIC_ZOO_CACHE=self._cache):
            trainer.fit(model, self._data)
        return trainer

    def on_fit_start(self, trainer: Trainer, model: Any) -> None:
        if trainer.max_epochs == 1:  # otherwise an earlier epoch fills the cache
            self.encoding = seconds_of(model.score, self._posts, cached=True, outputs=lambda _: {})

    def on_train_epoch_start(self, *_: Any) -> None:
        self._started = now()

    def on_validation_start(self, *_: Any) -> None:
        self.seconds = now() - self._started

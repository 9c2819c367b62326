"""Timing a sample of an epoch's steps, and scaling the time to the whole epoch."""

import json
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lightning.pytorch import Trainer, seed_everything

from benchmarks.timing import EpochTimer, seconds_of, timed_trainer
from datamodules import ToxicDataModule
from datamodules.batching import LengthBuckets
from datamodules.examples import Example
from datamodules.text.words import split_words
from zoo.models.core.base import ZooModel

T = TypeVar("T")


class Epoch(NamedTuple):
    """Seconds for all of the training set. `encoding` is spent once, and an epoch leaves it out."""

    seconds: float
    encoding: float | None = None
    peak_gb: float | None = None


class Pair(NamedTuple):
    name: str
    ours: Epoch
    peer_name: str
    peer: Epoch


def spread(batches: Sequence[T], steps: int, size: Callable[[T], int]) -> list[T]:
    """The middle one of each of `steps` equal groups, from the smallest batches to the largest."""
    ordered, steps = sorted(batches, key=size), min(steps, len(batches))
    return [ordered[(2 * step + 1) * len(ordered) // (2 * steps)] for step in range(steps)]


def longest(batch: Sequence[Example]) -> int:
    return max(len(split_words(post.text)) for post in batch)


def sample_posts(train: Sequence[Example], batch_size: int, steps: int) -> list[Example]:
    """The posts of some of the batches that our DataModule makes."""
    lengths = [len(split_words(post.text)) for post in train]
    batches = [[train[i] for i in x] for x in LengthBuckets(lengths, batch_size, shuffle=True)]
    return [post for batch in spread(batches, steps, longest) for post in batch]


def our_epoch(
    model: ZooModel, posts: Sequence[Example], total: int, batch_size: int, scratch: Path
) -> Epoch:
    """Fit the posts for an epoch through the Trainer, starting from an empty feature cache."""
    rows = [{"text": post.text, "spans": sorted(post.offsets or ())} for post in posts]
    (scratch / "train.jsonl").write_text("\n".join(map(json.dumps, rows)), "utf-8")
    (scratch / "val.jsonl").write_text('{"text": "Unused.", "spans": []}', "utf-8")
    data = ToxicDataModule(
        train=str(scratch / "train.jsonl"), val=str(scratch / "val.jsonl"), batch_size=batch_size
    )
    timer = _Timer(posts)
    seed_everything(0, verbose=False)
    timed_trainer(timer, accelerator="cpu", max_epochs=1).fit(model, data)
    scale = total / len(posts)
    cached = any(embedding.cacheable for embedding in model.embeddings.values())
    return Epoch(timer.seconds * scale, timer.encoding * scale if cached else None)


class _Timer(EpochTimer):
    def __init__(self, posts: Sequence[Example]) -> None:
        self._posts = posts

    def on_fit_start(self, _: Trainer, model: Any) -> None:
        self.encoding = seconds_of(
            lambda: model.score(self._posts, cached=True, outputs=lambda _: {})
        )

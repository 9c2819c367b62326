"""One trained network, from posts to scored posts, on whichever back end."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.storage import file_sha256
from datamodules.scored import ScoredPost
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, pad_batch
from zoo.features.scale import Scale
from zoo.features.windowed import Run, WindowedPosts
from zoo.runs.record import Record
from zoo.tasks import Task

_MOST_LANES = 8  # each holds a batch in memory
_BATCHES_PER_LANE = 3  # with fewer, most lanes would wait for the last one


@dataclass(frozen=True)
class Hardware:
    device: str = "cpu"
    threads: int | None = None

    def __post_init__(self) -> None:
        if self.threads is not None and not 1 <= self.threads <= 1024:
            raise InputError(f"threads must lie between 1 and 1024, not {self.threads}")


@dataclass(eq=False)
class Backend(ABC):
    """Runs a trained network. `facts` say where that came from, and hold any `scale`."""

    task: Task
    featurizer: Featurizer
    facts: Record
    hardware: Hardware
    path: Path

    may_pad = True

    @property
    def is_light(self) -> bool:
        """Whether it is cheap to copy, and so quick that Python's lock is what holds it back."""
        return False

    @cached_property
    def checksum(self) -> str:
        """Of the file that holds the weights."""
        return file_sha256(self.path)

    @cached_property
    def scale(self) -> Scale:
        return Scale(self.facts.get("scale", {}))

    @property
    def lanes(self) -> int:
        """How many batches a CPU may run at once."""
        return 1

    @abstractmethod
    def run(self, batch: Arrays) -> Arrays:
        """For a padded batch, any of `scores` [B, N], `kinds` [B, N, K] and `labels` [B, L]."""

    @abstractmethod
    def write_onnx(self, path: Path) -> None: ...

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        """With `cached`, a back end that can keeps frozen features on disk."""
        posts = WindowedPosts(examples, self.featurizer)
        return posts.score(
            lambda windows: self._run_checked(pad_batch([posts.rows[x] for x in windows])),
            self.task.schema,
            on_cpu=self.hardware.device == "cpu",
            may_pad=self.may_pad,
            run_all=self._side_by_side,
        )

    def _side_by_side(self, run: Run, batches: list[list[int]]) -> Iterable[Arrays]:
        """Cores that each take a batch get more done than cores that share every operation."""
        lanes = min(self.lanes, _MOST_LANES, len(batches) // _BATCHES_PER_LANE)
        if lanes < 2 or self.hardware.device != "cpu":
            return map(run, batches)
        with self._pool(lanes) as pool:
            return list(pool.map(run, batches))

    def _pool(self, lanes: int) -> ThreadPoolExecutor:
        return ThreadPoolExecutor(lanes)

    def _run_checked(self, batch: Arrays) -> Arrays:
        outputs = self.run(batch)
        if any(np.isnan(x).any() for x in outputs.values()):
            raise InputError(
                f"{self.path} gives scores that are not numbers; its weights are damaged"
            )
        return self.scale.apply(outputs, self.task.schema.labels)

"""One trained network, from texts to a score per word, on whichever back end."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.text.spans import Range
from zoo.decoding.decoders import Scores
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, pad_batch
from zoo.features.packed import score_packed
from zoo.features.spelling import Spelling
from zoo.features.windowed import WindowedPosts, sorted_batches
from zoo.runs.record import Record
from zoo.tasks import Task

_NOTHING = np.zeros(0, dtype=np.float32)
# Positions in a batch. On a CPU, small batches stay in its caches and waste little on padding.
_CPU_BUDGET, _ACCELERATOR_BUDGET = 512, 16_384


class Scored(NamedTuple):
    """A post's words and their scores. For a classifier, the post stands as one word."""

    words: Sequence[Range]
    scores: Scores


@dataclass(frozen=True)
class Hardware:
    device: str = "cpu"
    threads: int | None = None

    def __post_init__(self) -> None:
        if self.threads is not None and not 1 <= self.threads <= 1024:
            raise InputError(f"threads must lie between 1 and 1024, not {self.threads}")


@dataclass(eq=False)
class Network(ABC):
    """`facts` say where it came from, for a model card."""

    task: Task
    featurizer: Featurizer
    facts: Record
    hardware: Hardware

    @abstractmethod
    def run(self, batch: Arrays) -> Scores:
        """A padded batch's scores, [B, N]."""

    @abstractmethod
    def write_onnx(self, path: Path) -> None: ...

    def score(self, texts: Sequence[str]) -> list[Scored]:
        (name, channel), *others = self.featurizer.channels.items()
        if isinstance(channel, Spelling) and channel.reach and not others:
            return list(starmap(Scored, score_packed(texts, name, channel, self.run)))
        posts = WindowedPosts([Example("", text) for text in texts], self.featurizer)
        budget = _CPU_BUDGET if self.hardware.device == "cpu" else _ACCELERATOR_BUDGET
        outputs: dict[int, Arrays] = {}
        for windows in sorted_batches(posts.lengths, budget):
            scores = self.run(pad_batch([posts.rows[window] for window in windows]))
            outputs |= {window: {"scores": x} for window, x in zip(windows, scores, strict=True)}
        read = [(words, x.get("scores", _NOTHING)) for _, words, x in posts.stitch(outputs)]
        if self.task == "labels":
            return [Scored([(0, 1)], x.max(initial=0, keepdims=True)) for _, x in read]
        return [Scored([(start, end) for _, start, end in words], x) for words, x in read]

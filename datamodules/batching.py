"""Batches of similar length. Every rank draws the same ones, and takes its share of each."""

import os
from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Any, Generic, Protocol, TypeVar

import numpy as np
import torch
from torch.utils.data import DistributedSampler

T = TypeVar("T")

LOSS_WEIGHT = "loss_weight"
"""In a training batch: the factor that makes the ranks' mean loss that of the whole batch."""


class Batches(Protocol):
    """Featurized posts: a list of indices gives a padded batch."""

    lengths: list[int]

    def __getitem__(self, indices: list[int]) -> Any: ...


class Posts(Generic[T]):
    """A batch of whole posts, or of what a model says about them, with their places in the split.

    It reads like a list. Lightning would take a real one apart, in search of tensors.
    """

    def __init__(self, posts: Sequence[T], places: Sequence[int]) -> None:
        self._posts, self.places = posts, places

    def __len__(self) -> int:
        return len(self._posts)

    def __getitem__(self, index: int) -> T:
        return self._posts[index]

    def __iter__(self) -> Iterator[T]:
        return iter(self._posts)


class WholePosts(Generic[T]):
    """A split to be scored: a list of places gives this rank's share, which may be empty."""

    def __init__(self, posts: Sequence[T], rank: int = 0, ranks: int = 1) -> None:
        self.posts, self.share = posts, slice(rank, None, ranks)

    def __len__(self) -> int:
        return len(self.posts)

    def __getitem__(self, places: list[int]) -> Posts[T]:
        return Posts([self.posts[place] for place in places[self.share]], places[self.share])


class TrainingShares:
    """A split to be learned: a list of indices gives this rank's share, with its `LOSS_WEIGHT`."""

    def __init__(self, batches: Batches, rank: int, ranks: int) -> None:
        self.batches, self.rank, self.ranks = batches, rank, ranks

    def __len__(self) -> int:
        return len(self.batches.lengths)

    def __getitem__(self, indices: list[int]) -> Any:
        own = indices[self.rank :: self.ranks]
        weight = len(own) * self.ranks / len(indices)
        own = own or indices[:1]  # no rank may sit a step out, so it repeats a post for nothing
        return self.batches[own] | {LOSS_WEIGHT: torch.full([len(own)], weight)}


class LengthBuckets(DistributedSampler[list[int]]):
    """Yields lists of indices, which do not depend on the number of ranks.

    Being a DistributedSampler keeps Lightning from wrapping it in one that repeats examples.
    `steps_done` counts the batches of this epoch that were trained on before the run was resumed.
    """

    def __init__(
        self, lengths: Sequence[int], batch_size: int, shuffle: bool = False, seed: int = 0
    ) -> None:
        super().__init__(lengths, 1, 0, shuffle, seed)  # type: ignore[arg-type]
        self.lengths = np.asarray(lengths)
        self.steps_done: Callable[[], int] = int
        self.steps = ceil(len(lengths) / batch_size)

    def __len__(self) -> int:
        return self.steps

    def __iter__(self) -> Iterator[list[int]]:
        if not self.steps:
            return
        generator = np.random.default_rng([self.seed, self.epoch])
        # Each epoch gives a post other companions: any of its length, or from the next batches.
        ties, shifts = generator.uniform(-1, 1, (2, len(self.lengths))) * self.shuffle
        by_length = np.lexsort((ties, self.lengths))
        places = np.arange(len(by_length)) + shifts * len(by_length) / self.steps
        batches = np.array_split(by_length[places.argsort()], self.steps)
        steps = generator.permutation(self.steps) if self.shuffle else np.arange(self.steps)
        # A resumed Trainer starts the loader anew, and takes only as many batches as are left.
        for step in np.roll(steps, -self.steps_done()):
            yield batches[step].tolist()


def run_seed() -> int:
    """The seed that `seed_everything` was given, or else 0."""
    return int(os.environ.get("PL_GLOBAL_SEED", 0))

"""Batches of similar length, dealt out to the ranks."""

from collections.abc import Callable, Iterator, Sequence
from math import ceil
from typing import Generic, TypeVar

import numpy as np
from torch.utils.data import DistributedSampler

T = TypeVar("T")
_JITTER = 0.1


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
    """A split to be scored: a list of places gives a batch."""

    def __init__(self, posts: Sequence[T]) -> None:
        self.posts = posts

    def __len__(self) -> int:
        return len(self.posts)

    def __getitem__(self, places: list[int]) -> Posts[T]:
        return Posts([self.posts[place] for place in places], places)


class LengthBuckets(DistributedSampler[list[int]]):
    """Yields lists of indices. Ranks get disjoint batches, and equally many.

    Being a DistributedSampler keeps Lightning from wrapping it in one that repeats examples.
    `steps_done` counts the batches of this epoch that were trained on before the run was resumed.
    """

    def __init__(
        self,
        lengths: Sequence[int],
        batch_size: int,
        shuffle: bool = False,
        seed: int = 0,
        rank: int = 0,
        ranks: int = 1,
    ) -> None:
        super().__init__(lengths, ranks, rank, shuffle, seed)  # type: ignore[arg-type]
        self.lengths = np.asarray(lengths)
        self.steps_done: Callable[[], int] = int
        self.steps = ceil(len(lengths) / (batch_size * ranks))

    def __len__(self) -> int:
        return self.steps

    def __iter__(self) -> Iterator[list[int]]:
        if not self.steps:
            return
        generator = np.random.default_rng([self.seed, self.epoch])
        # Jitter gives a post other companions in each epoch.
        noise = generator.uniform(-_JITTER, _JITTER, len(self.lengths)) * self.shuffle
        order = np.argsort(self.lengths * (1 + noise), kind="stable")
        # Only with fewer posts than batches does one repeat: no rank may sit a step out.
        count = self.steps * self.num_replicas
        batches = np.array_split(np.resize(order, max(len(order), count)), count)
        steps = generator.permutation(self.steps) if self.shuffle else np.arange(self.steps)
        # A resumed Trainer starts the loader anew, and takes only as many batches as are left.
        for step in np.roll(steps, -self.steps_done()):
            yield batches[step * self.num_replicas + self.rank].tolist()

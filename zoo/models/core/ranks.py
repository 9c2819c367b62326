"""Working beside other ranks: waiting for them, and sharing results."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar

import torch.distributed as distributed

T = TypeVar("T")
_PATIENCE = timedelta(days=7)


def from_all_ranks(own: T, ranks: int) -> list[T]:
    """Each rank's value, on every rank."""
    values = [own] * ranks
    if ranks > 1:
        distributed.all_gather_object(values, own)
    return values


@contextmanager
def at_each_ranks_pace(ranks: int) -> Iterator[None]:
    """Ranks leave this block together, however long one of them takes.

    A node with a cold cache can lag by hours. The waiting has a group of its own, so that a hang
    in training still meets the strategy's time-out.
    """
    if ranks == 1 or not distributed.is_initialized():
        yield
        return
    group = distributed.new_group(backend="gloo", timeout=_PATIENCE)
    yield
    distributed.monitored_barrier(group, _PATIENCE)
    distributed.destroy_process_group(group)

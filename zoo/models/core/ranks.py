"""Working beside other ranks: waiting for them, and sharing results."""

import uuid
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

    A node with a cold cache can lag by hours. They wait at the store of the strategy's group, and
    not in a collective, so that a hang in training still meets the strategy's time-out.
    """
    if ranks == 1 or (group := distributed.group.WORLD) is None:
        yield
        return
    store, key = group.get_group_store(), uuid.uuid4().hex
    keys = from_all_ranks(key, ranks)
    try:
        yield
    finally:  # nobody waits for a rank that has failed
        store.set(key, "done")
    store.wait(keys, _PATIENCE)

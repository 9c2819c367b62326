"""Waiting for other ranks while they download, pretrain or encode."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

import torch.distributed as distributed

_PATIENCE = timedelta(days=7)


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

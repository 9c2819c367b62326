"""Working beside other ranks: waiting for them, and sharing results."""

import uuid
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from datetime import timedelta
from typing import TypeVar, cast

import torch
import torch.distributed as distributed
from lightning.pytorch import LightningModule
from torch import Tensor
from torch.nn.functional import pad

from datamodules.batching import LOSS_WEIGHT

T = TypeVar("T")
_PATIENCE = timedelta(days=7)


def from_all_ranks(own: T, ranks: int) -> list[T]:
    """Each rank's value, on every rank."""
    values = [own] * ranks
    if ranks > 1:
        distributed.all_gather_object(values, own)
    return values


def whole_batch(
    model: LightningModule, words: Tensor, batch: Mapping[str, Tensor]
) -> tuple[Tensor, Tensor]:
    """Join the ranks' shares of `words` [B, N, D], for a loss that compares a batch's posts.

    Gives them with their mask. Gradients flow back to each rank.
    """
    mask = batch["mask"]
    if LOSS_WEIGHT not in batch or model.trainer.world_size == 1:  # only training deals out shares
        return words, mask
    mask = mask & (batch[LOSS_WEIGHT] > 0)[:, None]  # a post that only stands in is left out
    posts, length = map(
        max, zip(*from_all_ranks(mask.shape, model.trainer.world_size), strict=True)
    )
    own = torch.cat([words, mask[:, :, None]], 2)
    padded = pad(own, (0, 0, 0, length - own.shape[1], 0, posts - len(own)))
    joined = cast(Tensor, model.all_gather(padded, sync_grads=True)).flatten(0, 1)
    joined = joined[joined[:, :, -1].any(1)]
    return joined[:, :, :-1], joined[:, :, -1] > 0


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

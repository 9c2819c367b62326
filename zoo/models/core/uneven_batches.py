"""Training on rows of very different lengths, such as posts' sentences, without their padding."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.utils.checkpoint import checkpoint

from zoo.features.featurizer import sorted_batches
from zoo.models.core.batches import Batch

_PART_WORDS = 2048
_KEPT_WORDS = 6000  # beyond these, activations are computed again and not kept for the gradient


def run_in_parts(
    network: Callable[[Batch], tuple[Tensor, Tensor]], batch: Batch, run_cost: float
) -> tuple[Tensor, Tensor]:
    """A network's outputs by word [B, N, K] and by row [B, L], from parts of like length.

    `run_cost` is what one more part costs, in words.
    """
    lengths, width = batch["mask"].sum(1).tolist(), batch["mask"].shape[1]
    parts = list(sorted_batches(lengths, _PART_WORDS, run_cost))
    if sum(lengths) > _KEPT_WORDS:
        network = partial(checkpoint, network, use_reentrant=False)
    by_word, by_row = zip(*(network(_inputs_of(batch, rows)) for rows in parts), strict=True)
    padded = [pad(x, (0, 0, 0, width - x.shape[1])) for x in by_word]
    order = torch.tensor([row for rows in parts for row in rows]).argsort()
    return torch.cat(padded)[order], torch.cat(by_row)[order]


def _inputs_of(batch: Batch, rows: list[int]) -> Batch:
    """A channel's arrays are as long as its own mask, or without one as the words'."""
    widths = {key: int(x[rows].sum(1).max()) for key, x in batch.items() if key.endswith("mask")}
    return {
        key: x[rows, : widths.get(f"{key.rpartition('.')[0]}.mask", widths["mask"])]
        for key, x in batch.items()
        if key == "mask" or "." in key
    }

"""Training on rows of very different lengths, such as posts' sentences, without their padding."""

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor
from torch.nn.functional import pad
from torch.utils.checkpoint import checkpoint

from zoo.features.featurizer import sorted_batches
from zoo.models.core.batches import Batch

# The most positions in a part, and in a batch whose activations are kept for the gradient.
# Those of a larger batch are computed again.
_ON_A_CPU, _ON_AN_ACCELERATOR = (2048, 6000), (20_000, 26_000)


def run_in_parts(
    network: Callable[[Batch], tuple[Tensor, Tensor]], batch: Batch, run_cost: float
) -> tuple[Tensor, Tensor]:
    """A network's outputs by word [B, N, K] and by row [B, L], from parts of like length.

    `run_cost` is what one more part costs, in positions.
    """
    # A single word may be hundreds of tokens, and its whole part would be padded to them.
    sizes = [x.sum(1) for key, x in batch.items() if key.endswith("mask")]
    lengths, width = torch.stack(sizes).amax(0).tolist(), batch["mask"].shape[1]
    part_positions, kept_positions = _ON_A_CPU if batch["mask"].is_cpu else _ON_AN_ACCELERATOR
    parts = list(sorted_batches(lengths, part_positions, run_cost))
    if sum(lengths) > kept_positions:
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

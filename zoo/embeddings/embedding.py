"""What all word embeddings share."""

from collections.abc import Mapping
from typing import Any, Literal, Self

import torch
from torch import Tensor, nn

from zoo.features.channels import Channel

Inputs = Mapping[str, Tensor]
Pooling = Literal["sum", "mean", "ends"]


class WordEmbedding(nn.Module):
    """One vector per word: `forward(its channel's inputs, mask [B, N]) -> [B, N, width]`.

    Attributes:
        blueprint: Plain constructor arguments that rebuild it, ready for a checkpoint's weights.
        source: Where it came from, for the run record.
        frozen: The part that never trains. It stays in evaluation mode.
        on_hub: The names of the weights that a checkpoint leaves out, because they are public.
        cacheable: For each output of `run_frozen`, a fingerprint of all that determines it.
    """

    channel: Channel
    width: int

    def __init__(self, blueprint: dict[str, Any], source: str) -> None:
        super().__init__()
        self.blueprint = blueprint
        self.source = source
        self.frozen: nn.Module | None = None
        self.on_hub: frozenset[str] = frozenset()
        self.cacheable: dict[str, str] = {}

    def run_frozen(self, inputs: Inputs) -> dict[str, Tensor]:
        """The cacheable outputs, each as long as the channel's `mask`."""
        return {}

    def frozen_outputs(self, inputs: Inputs) -> Inputs:
        """Take the outputs from the inputs if the cache has put them there, else compute them."""
        return inputs if self.cacheable.keys() <= inputs.keys() else self.run_frozen(inputs)

    def merge_adapters(self) -> None:
        """Make inference quicker, with the same vectors."""

    def train(self, mode: bool = True) -> Self:
        super().train(mode)
        if self.frozen is not None:
            self.frozen.eval()
        return self


def pool_pieces(pieces: Tensor, inputs: Inputs, mask: Tensor, pooling: Pooling) -> Tensor:
    """Pieces [B, T, D] to words [B, N, D]. `ends` joins the first and the last, giving 2D.

    `inputs` say which words each piece covers. A word that has no piece is all zeros.
    """
    numbers = mask.long().cumsum(1).masked_fill(~mask, -1)[:, :, None]
    first, last = inputs["words"], inputs.get("last_words", inputs["words"])
    member = ((first[:, None] <= numbers) & (numbers <= last[:, None])).to(pieces.dtype)
    if pooling == "sum":
        return member @ pieces
    count = member.sum(2, keepdim=True)
    if pooling == "mean":
        return (member / count.clamp(min=1)) @ pieces
    place = member.cumsum(2)
    return torch.cat([(member * (place == 1)) @ pieces, (member * (place == count)) @ pieces], 2)

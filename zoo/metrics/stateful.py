"""The official metric for torchmetrics."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor
from torchmetrics import Metric

from zoo.metrics.spans import character_f1


class CharacterF1(Metric):
    """The mean of `character_f1` over all posts seen, on all processes."""

    higher_is_better = True
    is_differentiable = False
    full_state_update = False
    total: Tensor
    posts: Tensor

    def __init__(self, **metric_options: Any) -> None:
        super().__init__(**metric_options)
        self.add_state("total", torch.tensor(0.0), dist_reduce_fx="sum")
        self.add_state("posts", torch.tensor(0), dist_reduce_fx="sum")

    def update(self, predicted: Sequence[Iterable[int]], gold: Sequence[Iterable[int]]) -> None:
        self.total += sum(character_f1(*post) for post in zip(predicted, gold, strict=True))
        self.posts += len(gold)

    def compute(self) -> Tensor:
        return self.total / self.posts

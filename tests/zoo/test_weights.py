"""Trained weights carry over to other kinds and labels by name."""

import pytest
import torch
from torch import nn

from datamodules.examples import Schema
from zoo.models.core.weights import carry_over


def network(schema):
    words = nn.Sequential(nn.Linear(4, 4), nn.Linear(4, 1 + len(schema.kinds)))
    return nn.ModuleDict({"words": words, "post": nn.Linear(4, len(schema.labels))})


@pytest.mark.parametrize("kinds", ["b", "bc", "bcd", "ab"])
@pytest.mark.parametrize("labels", ["y", "yz", "wyz", "xy"])
def test_a_name_keeps_its_row(kinds, labels):
    before, now = Schema(("a", "b"), ("x", "y")), Schema(tuple(kinds), tuple(labels))
    old, new = network(before), network(now)
    carry_over(old.state_dict(), before, new, now, {"kinds": "words", "labels": "post"})
    assert torch.equal(new.words[0].weight, old.words[0].weight)
    assert torch.equal(new.words[1].weight[[0, 1 + kinds.index("b")]], old.words[1].weight[[0, 2]])
    assert new.post.bias[labels.index("y")] == old.post.bias[1]

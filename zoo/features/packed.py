"""Posts end to end in one row: the quick way for a network that sees only a few words each way.

There is no padding, and no object is made for each word.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from datamodules.examples import Example, Schema
from datamodules.scored import ScoredPost
from datamodules.text.spans import Range
from datamodules.text.words import locate_words
from zoo.features.channels import Arrays
from zoo.features.spelling import Spelling
from zoo.features.windowed import scored_post

_STRETCH = 2048  # words in one run of the network


class _Ranges(Sequence[Range]):
    def __init__(self, starts: list[int], ends: list[int]) -> None:
        self.starts, self.ends = starts, ends

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        return self.starts[index], self.ends[index]


def score_packed(
    examples: Sequence[Example],
    name: str,
    channel: Spelling,
    run: Callable[[Arrays], Arrays],
    schema: Schema,
) -> Iterator[ScoredPost]:
    """For outputs by word only. Masked blanks keep posts out of each other's reach."""
    assert channel.reach is not None
    located, reach = [locate_words(example.text) for example in examples], channel.reach
    blanks = [""] * reach
    words = [*blanks, *chain.from_iterable(post + blanks for post, _, _ in located)]
    row = {"mask": np.fromiter(map(bool, words), np.bool_), f"{name}.grams": channel.rows(words)}
    stretches = [
        run({key: x[None, start - reach : start + _STRETCH + reach] for key, x in row.items()})
        for start in range(reach, len(words) - reach, _STRETCH)
    ]
    outputs = {
        key: np.concatenate([stretch[key][0, reach:-reach] for stretch in stretches])
        for key in (stretches[0] if stretches else ())
    }
    position = 0
    for example, (post, starts, ends) in zip(examples, located, strict=True):
        own = {key: x[position : position + len(post)] for key, x in outputs.items()}
        yield scored_post(example, _Ranges(starts, ends), own, schema)
        position += len(post) + reach

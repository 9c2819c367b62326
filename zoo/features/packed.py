"""Posts end to end in one row: the quick way for a network that sees only a few words each way.

There is no padding, and no object is made for each word.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain
from typing import Any

import numpy as np

from datamodules.text.spans import Range
from datamodules.text.words import locate_words
from zoo.decoding.decoders import Scores
from zoo.features.channels import Arrays
from zoo.features.spelling import Spelling

_STRETCH = 2048  # words in one run of the network


class _Ranges(Sequence[Range]):
    def __init__(self, starts: list[int], ends: list[int]) -> None:
        self.starts, self.ends = starts, ends

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        return self.starts[index], self.ends[index]


def score_packed(
    texts: Sequence[str], name: str, channel: Spelling, run: Callable[[Arrays], Scores]
) -> Iterator[tuple[Sequence[Range], Scores]]:
    """Each post's words and scores. Masked blanks keep posts out of each other's reach."""
    assert channel.reach is not None
    located, reach = list(map(locate_words, texts)), channel.reach
    blanks = [""] * reach
    words = [*blanks, *chain.from_iterable(post + blanks for post, _, _ in located)]
    row = {"mask": np.fromiter(map(bool, words), np.bool_), f"{name}.grams": channel.rows(words)}
    scores = np.zeros(len(words), np.float32)
    for start in range(reach, len(words) - reach, _STRETCH):
        stretch = {key: x[None, start - reach : start + _STRETCH + reach] for key, x in row.items()}
        inner = run(stretch)[0, reach:-reach]
        scores[start : start + len(inner)] = inner
    position = reach
    for post, starts, ends in located:
        yield _Ranges(starts, ends), scores[position : position + len(post)]
        position += len(post) + reach

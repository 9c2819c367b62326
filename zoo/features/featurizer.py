"""From a post's words to a network's inputs, without torch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from datamodules.text.words import Word, split_words
from zoo.features.channels import Arrays, Channel
from zoo.features.windows import Window, plan_windows

T = TypeVar("T")


@dataclass
class Featurizer:
    """With a `tweet_language`, words are those of the preprocessed tweet, not of the post."""

    channels: Mapping[str, Channel]
    tweet_language: str | None = None

    def words(self, text: str) -> list[Word]:
        if self.tweet_language is None:
            return split_words(text)
        from zoo.features.tweets import clean_tweet  # its libraries are slow to import

        return split_words(clean_tweet(text, self.tweet_language)) or split_words(text)

    def windows(self, text: str, words: Sequence[Word]) -> Iterator[tuple[Window, Arrays]]:
        """Each window with its word `mask`, and each channel's arrays as `<channel>.<array>`."""
        items = {name: channel.split(text, words) for name, channel in self.channels.items()}
        limits = [
            (channel.sizes(items[name]), channel.capacity)
            for name, channel in self.channels.items()
            if channel.capacity is not None
        ]
        for window in plan_windows(len(words), limits):
            arrays: Arrays = {"mask": np.ones(window.end - window.start, dtype=np.bool_)}
            for name, channel in self.channels.items():
                encoded = channel.encode(items[name][window.start : window.end])
                arrays |= {f"{name}.{key}": array for key, array in encoded.items()}
            yield window, arrays


def pad_batch(rows: Sequence[Arrays]) -> Arrays:
    """Stack the rows' arrays, padding their first axis with zeros. Each row must have them all."""
    batch: Arrays = {}
    for key, first in rows[0].items():
        longest = max(len(row[key]) for row in rows)
        batch[key] = np.zeros((len(rows), longest, *first.shape[1:]), dtype=first.dtype)
        for padded, row in zip(batch[key], rows, strict=True):
            padded[: len(row[key])] = row[key]
    return batch


def sorted_batches(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices from small to large, in batches that fit the budget once they are padded."""
    batch: list[int] = []
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def channel_part(inputs: Mapping[str, T], name: str) -> dict[str, T]:
    """The inputs of one channel, without their prefix."""
    prefix = f"{name}."
    return {key.removeprefix(prefix): inputs[key] for key in inputs if key.startswith(prefix)}

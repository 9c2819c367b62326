"""From a post's words to a network's inputs, without torch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from math import inf
from typing import TypeVar

import numpy as np

from datamodules.text.reading import locate_read_words
from datamodules.text.words import Located, Word, locate_words
from zoo.features.channels import Arrays, Channel
from zoo.features.windows import Window, plan_windows

T = TypeVar("T")


@dataclass
class Featurizer:
    """With a `tweet_language`, words are those of the preprocessed tweet, not of the post.

    With `plain_reading`, they are those of `read_words`, and channels see no other text.
    """

    channels: Mapping[str, Channel]
    tweet_language: str | None = None
    plain_reading: bool = False

    def words(self, text: str) -> list[Word]:
        return list(map(Word, *self.locate(text)))

    def locate(self, text: str) -> Located:
        if self.plain_reading:
            return locate_read_words(text)
        if self.tweet_language is None:
            return locate_words(text)
        from zoo.features.tweets import clean_tweet  # its libraries are slow to import

        cleaned = locate_words(clean_tweet(text, self.tweet_language))
        return cleaned if cleaned[0] else locate_words(text)

    def windows(self, text: str, words: Sequence[Word]) -> Iterator[tuple[Window, Arrays]]:
        """Each window with its word `mask`, and each channel's arrays as `<channel>.<array>`."""
        if self.plain_reading:
            text, words = running_text(words)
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


def running_text(words: Sequence[Word]) -> tuple[str, list[Word]]:
    """The words as one text, and their places in it.

    A space stands where the words were apart, and where two would otherwise read as one.
    """
    parts: list[str] = []
    placed: list[Word] = []
    position = 0
    for before, word in zip([None, *words], words, strict=False):
        if before and (before.end < word.start or (before.text[-1] + word.text[0]).isalnum()):
            parts.append(" ")
            position += 1
        parts.append(word.text)
        placed.append(Word(word.text, position, position := position + len(word.text)))
    return "".join(parts), placed


def pad_batch(rows: Sequence[Arrays]) -> Arrays:
    """Stack the rows' arrays, padding their first axis with zeros. Each row must have them all."""
    batch: Arrays = {}
    for key, first in rows[0].items():
        longest = max(len(row[key]) for row in rows)
        batch[key] = np.zeros((len(rows), longest, *first.shape[1:]), dtype=first.dtype)
        for padded, row in zip(batch[key], rows, strict=True):
            padded[: len(row[key])] = row[key]
    return batch


def sorted_batches(sizes: Sequence[int], budget: int, run_cost: float = inf) -> Iterator[list[int]]:
    """Indices from small to large, in batches that fit the budget once they are padded.

    `run_cost` is what one more batch costs, in positions. No batch is padded by more than that.
    """
    batch: list[int] = []
    filled = 0
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        size = sizes[index]
        if batch and ((len(batch) + 1) * size > budget or len(batch) * size - filled > run_cost):
            yield batch
            batch, filled = [], 0
        batch.append(index)
        filled += size
    if batch:
        yield batch


def channel_part(inputs: Mapping[str, T], name: str) -> dict[str, T]:
    """The inputs of one channel, without their prefix."""
    prefix = f"{name}."
    return {key.removeprefix(prefix): inputs[key] for key in inputs if key.startswith(prefix)}

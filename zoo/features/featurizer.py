"""From a post's words to a network's inputs, without torch."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import inf
from typing import Any, Self, TypeVar

import numpy as np
from numpy.typing import NDArray

from datamodules.text.words import Located, Word, locate_words
from zoo.features.channels import Arrays, Channel
from zoo.features.windows import Passage, Window, plan_windows, sliding_passages
from zoo.text.any_language import UNSPACED, locate_words_in_any_language
from zoo.text.disguises import locate_plain_words
from zoo.text.sentences import split_sentences

T = TypeVar("T")


@dataclass
class Featurizer:
    """With a `tweet_language`, words are those of the preprocessed tweet, not of the post.

    With `plain_reading`, they are those of `plain_words`, and channels see no other text.
    With `any_language`, that reading leaves their spelling alone.
    With `by_sentence`, a post is also scored in parts, each as if it stood alone.
    One of more than `longest_whole` words is then scored only in parts.
    """

    channels: Mapping[str, Channel]
    tweet_language: str | None = None
    plain_reading: bool = False
    by_sentence: bool = False
    any_language: bool = False
    longest_whole: int | None = None

    def words(self, text: str) -> list[Word]:
        """The words of a post, as training finds them."""
        return list(map(Word, *self.for_training.passages(text)[0]))

    @cached_property
    def for_training(self) -> Self:
        """A model that scores every post whole also learns from whole posts alone."""
        return replace(self, by_sentence=self.by_sentence and self.longest_whole is not None)

    def locate(self, text: str) -> Located:
        if self.any_language:
            return locate_words_in_any_language(text)
        if self.plain_reading:
            return locate_plain_words(text)
        if self.tweet_language is None:
            return locate_words(text)
        from zoo.text.tweets import clean_tweet  # its libraries are slow to import

        cleaned = locate_words(clean_tweet(text, self.tweet_language))
        return cleaned if cleaned[0] else locate_words(text)

    def passages(self, text: str) -> tuple[Located, list[Passage]]:
        """A post's words, and the runs of them to score."""
        if not self.by_sentence:
            located = self.locate(text)
            return located, [(0, len(located[0]))]
        texts: list[str] = []
        starts: list[int] = []
        ends: list[int] = []
        parts: list[Passage] = []
        for fragments in split_sentences(text):
            first = len(texts)
            for start, end in fragments:
                # Each is read alone, so that no other text can change its words.
                own_texts, own_starts, own_ends = self.locate(text[start:end])
                parts += sliding_passages(len(texts), len(texts) + len(own_texts))
                texts += own_texts
                starts += [start + x for x in own_starts] if start else own_starts
                ends += [start + x for x in own_ends] if start else own_ends
            parts.append((first, len(texts)))
        is_short = self.longest_whole is None or len(texts) <= self.longest_whole
        distinct = dict.fromkeys([(0, len(texts) * is_short), *parts])
        return (texts, starts, ends), [(start, end) for start, end in distinct if start < end]

    def windows(
        self, text: str, located: Located, passage: Passage
    ) -> Iterator[tuple[Window, Arrays, int]]:
        """The windows of a passage, which count words from its start, with their inputs and cost.

        Inputs are the word `mask`, and each channel's arrays as `<channel>.<array>`.
        """
        own = slice(*passage)
        texts = located[0][own]
        words: list[Word] = []
        if self._needs_positions:
            words = list(map(Word, texts, located[1][own], located[2][own]))
            if self.plain_reading:
                text, words = running_text(words, self.any_language)
        split, limits = [], []
        for name, channel in self.channels.items():
            items = channel.split(text, words) if channel.needs_positions else texts
            split.append((name, channel, items))
            if channel.capacity is not None:
                limits.append((channel.sizes(items), channel.capacity))
        for window in plan_windows(len(texts), limits):
            start, end, cost = window.start, window.end, 0
            inputs = {"mask": _full_mask(end - start)}
            for name, channel, items in split:
                encoded = channel.encode(items[start:end])
                cost += channel.cost(encoded)
                for key, array in encoded.items():
                    inputs[f"{name}.{key}"] = array
            yield window, inputs, cost or end - start

    @cached_property
    def _needs_positions(self) -> bool:
        return any(channel.needs_positions for channel in self.channels.values())


@cache
def _full_mask(words: int) -> NDArray[Any]:
    return np.ones(words, dtype=np.bool_)


def running_text(words: Sequence[Word], any_language: bool = False) -> tuple[str, list[Word]]:
    """The words as one text, and their places in it.

    A space stands where the words were apart, and where two would otherwise read as one.
    """
    parts: list[str] = []
    placed: list[Word] = []
    position = 0
    for before, word in zip([None, *words], words, strict=False):
        meeting = before.text[-1] + word.text[0] if before else ""
        would_merge = meeting.isalnum() and not (any_language and UNSPACED.search(meeting))
        if before and (before.end < word.start or would_merge):
            parts.append(" ")
            position += 1
        parts.append(word.text)
        placed.append(Word(word.text, position, position := position + len(word.text)))
    return "".join(parts), placed


def pad_batch(rows: Sequence[Arrays]) -> Arrays:
    """Stack the rows' arrays, padding their first axis with zeros. Each row must have them all."""
    batch: Arrays = {}
    for key, first in rows[0].items():
        arrays = [row[key] for row in rows]
        longest = max(map(len, arrays))
        batch[key] = padded = np.zeros((len(rows), longest, *first.shape[1:]), dtype=first.dtype)
        for index, array in enumerate(arrays):
            padded[index, : len(array)] = array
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

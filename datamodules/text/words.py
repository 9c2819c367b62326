"""Splitting a post into words that keep their positions."""

import re
from collections.abc import Sequence, Set
from enum import IntEnum
from itertools import accumulate
from typing import NamedTuple

import regex

# Invisible characters belong to a word only between its letters. Endless runs are cut into
# words of 50 letters, so that each fits an encoder's window.
_WORD = regex.compile(
    r"([\p{L}\p{N}](?:\p{Cf}{0,8}[\p{L}\p{N}\p{M}]){0,49}|[^\s\p{Cf}\x1c-\x1f]\p{M}{0,8})"
)
_ASCII_WORD = re.compile(r"([A-Za-z0-9]{1,50}|\S)")  # the same words, found sooner
_INVISIBLE = regex.compile(r"\p{Cf}")
_SURROGATE = regex.compile(r"\p{Cs}")


class Word(NamedTuple):
    """A run of letters and digits, or one other mark. `text` is cleaned; the positions are not."""

    text: str
    start: int
    end: int


Located = tuple[list[str], list[int], list[int]]
"""Words' texts, starts and ends."""


class Tag(IntEnum):
    OUTSIDE = 0
    BEGIN = 1
    INSIDE = 2


def split_words(text: str) -> list[Word]:
    return list(map(Word, *locate_words(text)))


def locate_words(text: str) -> Located:
    gaps_and_words = (_ASCII_WORD if text.isascii() else _WORD).split(text)
    words, edges = gaps_and_words[1::2], list(accumulate(map(len, gaps_and_words)))
    return words if text.isascii() else list(map(_clean, words)), edges[:-1:2], edges[1::2]


def _clean(word: str) -> str:
    return word if word.isascii() else _SURROGATE.sub("\ufffd", _INVISIBLE.sub("", word))


def tag_words(words: Sequence[Word], offsets: Set[int]) -> list[Tag]:
    """A word is toxic if half of it is marked. It continues a span if the gap is marked too."""
    if not offsets:  # as for most posts and kinds
        return [Tag.OUTSIDE] * len(words)
    tags: list[Tag] = []
    for index, (_, start, end) in enumerate(words):
        if 2 * sum(offset in offsets for offset in range(start, end)) < end - start:
            tags.append(Tag.OUTSIDE)
        elif tags and tags[-1] and offsets >= set(range(words[index - 1].end, start)):
            tags.append(Tag.INSIDE)
        else:
            tags.append(Tag.BEGIN)
    return tags

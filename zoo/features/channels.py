"""Channels turn words into the integer arrays that one embedding reads. All pad with zeros."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, pairwise
from math import inf
from typing import Any, ClassVar, NamedTuple

import numpy as np
from numpy.typing import NDArray
from tokenizers import Tokenizer, models, normalizers

from datamodules.text.words import Word

Arrays = dict[str, NDArray[Any]]
_REMEMBERED_WORDS = 200_000
_UNKNOWN = "<no such word>"


class BatchLimits(NamedTuple):
    """In positions: the most in one run of a network, and what it costs to start a run."""

    budget: int
    run_cost: float = inf


class Channel(ABC):
    """Encodes runs of a post's words, and declares what they cost.

    Attributes:
        capacity: The total of `sizes` that fits one window, if there is a limit.
        cpu_limits: Small batches stay in a CPU's caches, and waste little on padding.
        needs_positions: If not, its items are the words' texts, and no `Word` is made for it.
    """

    capacity: int | None
    cpu_limits: ClassVar[BatchLimits] = BatchLimits(512)
    needs_positions: ClassVar[bool] = True

    def split(self, text: str, words: Sequence[Word]) -> Sequence[Any]:
        """One item for each word of a post. The other methods take a run of these."""
        return words

    def sizes(self, items: Sequence[Any], /) -> list[int]:
        return [1] * len(items)

    @abstractmethod
    def encode(self, items: Sequence[Any], /) -> Arrays: ...

    def cost(self, encoded: Arrays) -> int:
        """The positions that an encoder reads for a window. 0 where only the words count."""
        return 0


@dataclass
class Pieces(Channel):
    """Words as the rows of a table of vectors: subwords, byte pairs or entries of a word list.

    Each word is tokenised alone, so no piece crosses a word and no text becomes a special token.
    A word that gives no piece, or more than a window holds, is the unknown piece.
    """

    tokenizer_json: str
    unknown: int
    prefix: Sequence[int] = ()
    suffix: Sequence[int] = ()
    capacity: int | None = None

    def sizes(self, words: Sequence[Word]) -> list[int]:
        sizes = list(map(len, self._pieces_by_word(words)))
        if self.capacity is None or sum(sizes) <= self.capacity:
            return sizes
        # A word that opens a window gains a space, which can add pieces.
        opening = (len(self._pieces(f" {word.text}")) for word in words)
        return list(map(max, sizes, opening))

    def encode(self, words: Sequence[Word]) -> Arrays:
        """`ids` and `mask` of the pieces, and `words`: each one's word, counted from 1."""
        split = self._pieces_by_word(words)
        ids = np.array([*self.prefix, *chain.from_iterable(split), *self.suffix], dtype=np.int64)
        owners = np.repeat(np.arange(1, len(split) + 1, dtype=np.int64), list(map(len, split)))
        owners = np.pad(owners, (len(self.prefix), len(self.suffix)))
        return {"ids": ids, "mask": np.ones_like(ids), "words": owners}

    def cost(self, encoded: Arrays) -> int:
        """Only an encoder's pieces have a capacity. A table's are just looked up."""
        return 0 if self.capacity is None else len(encoded["ids"])

    def _pieces_by_word(self, words: Sequence[Word]) -> list[list[int]]:
        # Byte-level tokenizers tell " idiot" from "idiot".
        spaced = [True, *(left.end < right.start for left, right in pairwise(words))]
        return [
            self._pieces(" " * space + word.text)
            for space, word in zip(spaced, words, strict=False)
        ]

    def _pieces(self, word: str) -> list[int]:
        if (known := self._known.get(word)) is not None:
            return known
        ids: list[int] = self._tokenizer.encode(word, add_special_tokens=False).ids
        if ids == [self.unknown]:
            ids = self._tokenizer.encode(word.lower(), add_special_tokens=False).ids
        if not ids or (self.capacity is not None and len(ids) > self.capacity):
            ids = [self.unknown]
        if len(self._known) < _REMEMBERED_WORDS:
            self._known[word] = ids
        return ids

    @cached_property
    def _known(self) -> dict[str, list[int]]:
        return {}

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_str(self.tokenizer_json)
        tokenizer.no_truncation()
        tokenizer.no_padding()
        return tokenizer


@dataclass
class Characters(Channel):
    """Words as a Flair language model reads them: joined by spaces, in either direction."""

    alphabet: dict[str, int]
    backward: bool
    start_marker: str = "\n"
    capacity: int | None = None

    def sizes(self, words: Sequence[Word]) -> list[int]:
        return [len(word.text) + 1 for word in words]

    def encode(self, words: Sequence[Word]) -> Arrays:
        """Character `ids`, and per word a `mask` and `ends`: the place of the space after it."""
        step = -1 if self.backward else 1
        text = self.start_marker + " ".join(word.text for word in words)[::step] + " "
        ends = np.cumsum(self.sizes(words)[::step])[::step] + len(self.start_marker) - 1
        ids = np.array([self.alphabet.get(character, 0) for character in text], dtype=np.int64)
        return {"ids": ids, "mask": np.ones(len(words), np.int64), "ends": ends.astype(np.int64)}


def word_pieces(words: Sequence[str]) -> Pieces:
    """Each word is its place in the list, as it is or in lower case. Any other is one past it."""
    vocabulary = {word: row for row, word in enumerate([*words, _UNKNOWN])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token=_UNKNOWN))
    tokenizer.normalizer = normalizers.Strip()
    return Pieces(tokenizer.to_str(), len(words))

"""The channel of a transformer: the tokens that its tokenizer gives for the running text."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np
from tokenizers import Tokenizer

from datamodules.errors import InputError
from datamodules.text.words import Word
from zoo.features.channels import Arrays, BatchLimits, Channel

_SURROGATE = re.compile("[\ud800-\udfff]")


class Token(NamedTuple):
    """`words` counts the words that it covers: none for a line break, and two for "'s"."""

    id: int
    words: int


@dataclass
class Tokens(Channel):
    """A post is tokenised once, as a whole, and its words find their tokens by offsets.

    Each window stands between `prefix` and `suffix`, and holds at most `capacity` other tokens.
    A "[SEP]" or "<s>" in a post stays text.
    """

    tokenizer_json: str
    unknown: int
    prefix: Sequence[int]
    suffix: Sequence[int]
    capacity: int

    cpu_limits = BatchLimits(512, run_cost=32)

    def split(self, text: str, words: Sequence[Word]) -> list[list[Token]]:
        """Each token goes to the first word that it covers, and white space to the next word."""
        if not words:
            return []
        encoded = self._tokenizer.encode(_SURROGATE.sub("\ufffd", text), add_special_tokens=False)
        starts, ends = np.array(encoded.offsets, dtype=np.int64).reshape(-1, 2).T
        first = np.searchsorted([word.end for word in words], starts, side="right")
        covered = np.searchsorted([word.start for word in words], ends) - first
        by_word: list[list[Token]] = [[] for _ in words]
        for token, word, count in zip(encoded.ids, first.tolist(), covered.tolist(), strict=True):
            by_word[min(word, len(words) - 1)].append(Token(token, max(count, 0)))
        return list(map(self._within_capacity, by_word))

    def sizes(self, by_word: Sequence[list[Token]]) -> list[int]:
        return list(map(len, by_word))

    def encode(self, by_word: Sequence[list[Token]]) -> Arrays:
        """`ids` and `mask`, and each token's first word and last word, counted from 1."""
        inner = [
            (token.id, number, number + token.words - 1)
            for number, tokens in enumerate(by_word, 1)
            for token in tokens
        ]
        prefix, suffix = ([(token, 0, 0) for token in x] for x in (self.prefix, self.suffix))
        rows = [*prefix, *inner, *suffix] or [(self.unknown, 0, 0)]
        ids, first, last = np.array(rows, dtype=np.int64).T.copy()
        return {"ids": ids, "mask": np.ones_like(ids), "words": first, "last_words": last}

    def cost(self, encoded: Arrays) -> int:
        return len(encoded["ids"])

    def after(self, question: str) -> Self:
        """The same, with a question and a separator before the post."""
        if not (asked := self._tokenizer.encode(question, add_special_tokens=False).ids):
            return self
        added = [*asked, *self.suffix]
        if 2 * len(added) > self.capacity:
            raise InputError("the question would fill over half of the encoder's window")
        return replace(self, prefix=[*self.prefix, *added], capacity=self.capacity - len(added))

    def _within_capacity(self, tokens: list[Token]) -> list[Token]:
        """A word that overfills a window loses its white space, and failing that is unknown."""
        if len(tokens) > self.capacity:
            tokens = [token for token in tokens if token.words]
        return tokens if len(tokens) <= self.capacity else [Token(self.unknown, 1)]

    @cached_property
    def _tokenizer(self) -> Tokenizer:
        tokenizer = Tokenizer.from_str(self.tokenizer_json)
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True
        return tokenizer

    def __getstate__(self) -> dict[str, object]:
        """A pickled tokenizer forgets `encode_special_tokens`, so each copy makes its own."""
        return {key: x for key, x in vars(self).items() if key != "_tokenizer"}

"""Words as the character n-grams of their spelling, with common disguises undone."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from struct import Struct
from typing import Self

import numpy as np
from numpy.typing import NDArray

from datamodules.text.folding import Folding, without_accents
from zoo.features.channels import Arrays, BatchLimits, Channel
from zoo.text.letters import as_latin_letters

# The look-alikes that a new channel undoes. A trained one stores its own.
_FOREIGN = "01345789" "авсԁенһіјкморԛгѕтцѵԝху" "αβεηικνορτυχω"  # fmt: skip
_ALL = _FOREIGN + "ɑƅɗɡıɩłøđħ"  # where accents count, these do: they are Turkish or Vietnamese
_REMEMBERED_WORDS = 2**15
_REPEATS = re.compile(r"(.)\1+")


@dataclass
class CharacterNGrams(Channel):
    """A word is its `width` rarest known `grams`, which run from common to rare and count from 1.

    The n-grams ignore case, accents, look-alike letters and repeats: "Stüüp1d" reads as "stupid".
    `fold_accents` and `dotless_i` are those of a `Folding`.
    `reach` is how many words the network sees to either side, if that is limited.
    """

    grams: Sequence[str]
    reach: int | None = None
    width: int = 16
    look_alikes: Sequence[str] = (_ALL, as_latin_letters(_ALL))
    capacity: int | None = None
    fold_accents: bool = True
    dotless_i: bool = False

    cpu_limits = BatchLimits(1024, run_cost=100)
    needs_positions = False

    @classmethod
    def learn(
        cls,
        words: Iterable[str],
        size: int,
        reach: int | None,
        folding: Folding | None = None,
        *,
        undo_look_alikes: bool = True,
    ) -> Self:
        """With the commonest n-grams of these words, each seen twice or more.

        Words from `plain_words` need no `undo_look_alikes`, which would read "A55" as a rude word.
        """
        counts, channel = Counter[str](), cls([], reach)
        if folding and not folding.accents:
            channel.fold_accents, channel.dotless_i = False, folding.dotless_i
            channel.look_alikes = (_FOREIGN, as_latin_letters(_FOREIGN))
        if not undo_look_alikes:
            channel.look_alikes = ("", "")
        for word, uses in Counter(words).items():
            for gram in channel.all_grams(word):
                counts[gram] += uses
        return replace(
            channel, grams=[gram for gram, count in counts.most_common(size) if count > 1]
        )

    def encode(self, words: Sequence[str]) -> Arrays:
        """`grams` [N, width], padded with zeros."""
        return {"grams": self.rows(words)}

    def rows(self, words: Iterable[str]) -> NDArray[np.int32]:
        joined = bytearray().join(map(self._remembered_row, words))
        return np.frombuffer(joined, np.int32).reshape(-1, self.width)

    def all_grams(self, word: str) -> list[str]:
        if " " in word:  # an emoji's name: itself, and its words without their n-grams
            return [f"<{word}>", *(f"<{part}>" for part in _REPEATS.sub(r"\1", word).split())]
        if not self.fold_accents:
            word = Folding(accents=False, dotless_i=self.dotless_i)(word)
        if not word.isascii():
            word = without_accents(word) if self.fold_accents else word
            if not any(map(str.isascii, word)):  # another script, not a disguise
                return [word.casefold()]
        if not word or word.isdigit():
            return ["=0"] if word else []
        word = word.casefold().translate(self._plain_letters)
        whole = []
        if _REPEATS.search(word):  # only this entry tells "ass" from "as"
            parts = _REPEATS.split(word)
            word, parts[1::2] = "".join(parts), [2 * letter for letter in parts[1::2]]
            whole = ["=" + "".join(parts)]
        edged = f"<{word}>"
        return [*whole, edged, *map(edged.__getitem__, _gram_places(len(edged)))]

    @cached_property
    def _remembered_row(self) -> Callable[[str], bytes]:
        numbers = {gram: number for number, gram in enumerate(self.grams, 1)}
        pack, padding = Struct(f"={self.width}i").pack, [0] * self.width

        @lru_cache(_REMEMBERED_WORDS)
        def row(word: str) -> bytes:
            known = sorted(filter(None, map(numbers.get, self.all_grams(word))))
            return pack(*(padding + known)[-self.width :])

        return row

    @cached_property
    def _plain_letters(self) -> dict[int, int]:
        return str.maketrans(self.look_alikes[0], self.look_alikes[1])

    def __getstate__(self) -> dict[str, object]:
        """Without the cache, so that a data loader's workers can be sent a copy."""
        return {key: x for key, x in vars(self).items() if not key.startswith("_")}


@lru_cache(256)
def _gram_places(length: int) -> list[slice]:
    return [
        slice(start, start + n) for n in (3, 4, 5) if n < length for start in range(length - n + 1)
    ]

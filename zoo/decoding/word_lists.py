"""Words and phrases that a user wants always or never flagged."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import regex

from datamodules.errors import InputError
from datamodules.text.spans import Range
from datamodules.text.words import Located, Word, locate_words, split_words
from zoo.decoding.word_forms import WILDCARD, WordForms
from zoo.text.disguises import locate_plain_words
from zoo.text.emojis import EMOJI

_MAX_WORDS_IN_A_PHRASE = 20
_MAX_WILDCARD_ENTRIES = 1000
_BLOCK = 4096  # words that are searched at once, each as one bit of a number
_ALL_BITS = -1
_ESCAPED_WILDCARD = "\\" + WILDCARD
_EMOJI = regex.compile(EMOJI)


class _Match(NamedTuple):
    """Of two that overlap, the greater one decides."""

    length: int
    exact: bool
    always: bool
    place: Range


@dataclass(slots=True)
class _Node:
    """Entries as a tree of their words. `verdicts` has those that end here: True for always."""

    following: dict[str, "_Node"] = field(default_factory=dict)
    verdicts: set[bool] = field(default_factory=set)


class WordLists:
    """Entries match whole words in any case. Where two overlap, the longer one decides.

    Unless the lists are `literal`, they also match plurals and disguises, and `*` is a wildcard.
    """

    def __init__(
        self, always: Iterable[str] = (), never: Iterable[str] = (), literal: bool = False
    ) -> None:
        self.always, self.never = _entries(always, "always"), _entries(never, "never")
        self.literal, self._root = literal, _Node()
        with_wildcards = sum(WILDCARD in entry for entry in (*self.always, *self.never))
        if not literal and with_wildcards > _MAX_WILDCARD_ENTRIES:
            raise InputError(f"at most {_MAX_WILDCARD_ENTRIES:,} entries may have a wildcard")
        words = {word for entry in self.always for word in self._add(entry, True)}
        words |= {word for entry in self.never for word in self._add(entry, False)}
        self._forms = WordForms(() if literal else words)

    def __bool__(self) -> bool:
        return bool(self._root.following)

    def find(self, text: str, plain_reading: bool = False) -> list[tuple[Range, bool]]:
        """Each match's place and whether to flag it. A later match overrules an earlier one.

        With `plain_reading`, entries also match the words that `plain_words` finds.
        """
        matches = list(self._matches(locate_words(text), as_written=True))
        if plain_reading:
            matches += self._matches(_undisguised_words(text), as_written=False)
        return [(match.place, match.always) for match in sorted(matches)]

    def _matches(self, located: Located, as_written: bool) -> Iterator[_Match]:
        texts, starts, ends = located
        words = list(map(_folded, texts))
        forms = {word: self._forms.listed_as(word) for word in set(words)}
        for offset in range(0, len(words), _BLOCK):
            found = self._search(words[offset : offset + _BLOCK + _MAX_WORDS_IN_A_PHRASE], forms)
            # Of those with one verdict that begin at one word, the greatest covers the others.
            unmatched = dict.fromkeys((True, False), (1 << _BLOCK) - 1)
            for (length, exact, always), firsts in sorted(found.items(), reverse=True):
                for first in _set_bits(firsts & unmatched[always]):
                    place = starts[offset + first], ends[offset + first + length - 1]
                    yield _Match(length, exact and as_written, always, place)
                unmatched[always] &= ~firsts

    def _search(
        self, words: Sequence[str], forms: dict[str, set[str]]
    ) -> dict[tuple[int, bool, bool], int]:
        """For each length, exactness and verdict, the words at which such entries begin, as bits.

        The tree is walked once for all words, since many entries can match at every one of them.
        """
        written, listed_at = defaultdict[str, int](int), defaultdict[str, int](int)
        for index, word in enumerate(words):
            written[word] |= 1 << index
        for word, places in written.items():
            for listed in forms[word]:
                listed_at[listed] |= places
        found = defaultdict[tuple[int, bool, bool], int](int)
        paths = [(self._root, 0, _ALL_BITS, _ALL_BITS)]
        while paths:
            node, length, firsts, exact_firsts = paths.pop()
            for always in node.verdicts:
                found[length, False, always] |= firsts
                found[length, True, always] |= exact_firsts
            for listed in node.following.keys() & listed_at.keys():
                if going_on := firsts & (listed_at[listed] >> length):
                    exact = exact_firsts & (written[listed] >> length)
                    paths.append((node.following[listed], length + 1, going_on, exact))
        return found

    def _add(self, entry: str, always: bool) -> Iterator[str]:
        """Put an entry in the tree, and give its words."""
        if self.literal or _ESCAPED_WILDCARD in entry:
            plain = entry if self.literal else entry.replace(_ESCAPED_WILDCARD, WILDCARD)
            readings = [_as_written(split_words(plain))]
        else:  # f*ck also stands for itself
            readings = [_as_written(words := split_words(entry)), _with_wildcards(words)]
        for reading in readings:
            node = self._root
            for word in reading:
                node = node.following.setdefault(word, _Node())
                yield word
            node.verdicts.add(always)
            if len(node.verdicts) > 1:
                raise InputError(f"{entry!r} is listed both as always and as never to flag")


def _set_bits(number: int) -> Iterator[int]:
    while number:
        yield (highest := number.bit_length() - 1)
        number ^= 1 << highest


def _undisguised_words(text: str) -> Located:
    """Those of `plain_words`, but an emoji is not its name and a mention is not "user"."""
    texts, starts, ends = locate_plain_words(text)
    for index, (start, end) in enumerate(zip(starts, ends, strict=True)):
        if texts[index] == "user":
            texts[index] = text[start:end]
        elif _EMOJI.fullmatch(text, start, end):
            texts[index] = text[start]  # without its skin tone
    return texts, starts, ends


def _entries(given: Iterable[str], name: str) -> list[str]:
    if isinstance(given, str):
        raise InputError(f"{name} takes a list of words, such as [{given[:40]!r}]")
    entries = list(given)
    for entry in entries:
        if not isinstance(entry, str) or not 0 < len(split_words(entry)) <= _MAX_WORDS_IN_A_PHRASE:
            raise InputError(
                f"each entry of {name} must be text of 1 to {_MAX_WORDS_IN_A_PHRASE} words, "
                f"unlike {entry!r:.40}"
            )
    return entries


def _as_written(words: Sequence[Word]) -> list[str]:
    return [_folded(word.text) for word in words]


def _with_wildcards(words: Sequence[Word]) -> list[str]:
    """A `*` is joined to the letters that it touches."""
    joined = [_folded(words[0].text)]
    for before, word in pairwise(words):
        pair = before.text[0] + word.text[0]
        if before.end == word.start and pair.strip(WILDCARD).isalnum() and WILDCARD in pair:
            joined[-1] += _folded(word.text)
        else:
            joined.append(_folded(word.text))
    return joined


def _folded(word: str) -> str:
    return unicodedata.normalize("NFKC", word).casefold().replace("’", "'")

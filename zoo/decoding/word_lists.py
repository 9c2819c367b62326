"""Words and phrases that a user wants always or never flagged."""

import unicodedata
from collections.abc import Iterable

from datamodules.errors import InputError
from datamodules.text.words import split_words

_MAX_WORDS_IN_A_PHRASE = 20


class WordLists:
    """Entries match whole words in any case. Where two overlap, the longer one decides."""

    def __init__(self, always: Iterable[str] = (), never: Iterable[str] = ()) -> None:
        self.always, self.never = _entries(always, "always"), _entries(never, "never")
        self._flags = dict.fromkeys(map(_folded, self.always), True)
        for entry in self.never:
            if self._flags.setdefault(_folded(entry), False):
                raise InputError(f"{entry!r} is listed both as always and as never to flag")
        self._lengths = sorted(set(map(len, self._flags)))

    def __bool__(self) -> bool:
        return bool(self._flags)

    def find(self, text: str) -> list[tuple[slice, bool]]:
        """Each match's words and whether to flag them, the shorter matches first."""
        words = _folded(text)
        return [
            (slice(start, start + length), flag)
            for length in self._lengths
            for start in range(len(words) - length + 1)
            if (flag := self._flags.get(words[start : start + length])) is not None
        ]


def _entries(given: Iterable[str], name: str) -> list[str]:
    if isinstance(given, str):
        raise InputError(f"{name} takes a list of words, such as [{given[:40]!r}]")
    entries = list(given)
    for entry in entries:
        if not isinstance(entry, str) or not 0 < len(_folded(entry)) <= _MAX_WORDS_IN_A_PHRASE:
            raise InputError(
                f"each entry of {name} must be text of 1 to {_MAX_WORDS_IN_A_PHRASE} words, "
                f"unlike {entry!r:.40}"
            )
    return entries


def _folded(text: str) -> tuple[str, ...]:
    words = (unicodedata.normalize("NFKC", word.text) for word in split_words(text))
    return tuple(word.casefold().replace("’", "'") for word in words)

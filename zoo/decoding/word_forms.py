"""Which listed words a word of a post stands for: as a plural, in disguise, or by a wildcard."""

import fnmatch
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import groupby

from zoo.text.letters import undisguised

WILDCARD = "*"
_SHORTEST_NOUN = 3  # "as" and "is" are no plurals
_REPEATS, _STRETCHES = re.compile(r"(.)\1+"), re.compile(r"(.)\1{2,}")


class WordForms:
    def __init__(self, listed: Iterable[str]) -> None:
        self._by_letters: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._patterns: dict[str, re.Pattern[str]] = {}
        for word in listed:
            if WILDCARD in word and word != WILDCARD:
                self._patterns[word] = re.compile(fnmatch.translate(undisguised(word)))
            else:
                for form in _with_plurals(undisguised(word)):
                    self._by_letters[_REPEATS.sub(r"\1", form)].append((word, form))
        self._any_pattern = re.compile("|".join(x.pattern for x in self._patterns.values()))

    def listed_as(self, word: str) -> set[str]:
        """The word itself, and the listed words that it is a form of. Both are in lower case."""
        plain = undisguised(word)
        alike = self._by_letters.get(_REPEATS.sub(r"\1", plain), ())
        found = {listed for listed, form in alike if _is_stretched(plain, form, plain != word)}
        if self._patterns:
            spellings = {plain, _STRETCHES.sub(r"\1", plain), _STRETCHES.sub(r"\1\1", plain)}
            for spelling in filter(self._any_pattern.match, spellings):
                found |= {x for x, pattern in self._patterns.items() if pattern.match(spelling)}
        return found | {word}


def _with_plurals(word: str) -> Iterator[str]:
    yield word
    if len(word) < _SHORTEST_NOUN or not word.isalpha():
        return
    if not word.endswith("s"):
        yield f"{word}s"
    if word.endswith(("s", "x", "z", "ch", "sh", "o")):
        yield f"{word}es"
    if word.endswith("y"):
        yield f"{word[:-1]}ies"
    if word.endswith("man"):
        yield f"{word[:-3]}men"


def _is_stretched(word: str, form: str, disguised: bool) -> bool:
    """For two words with the same letters in order: whether one is the other, drawn out or not.

    A letter that is only doubled makes another word, as good is not god, unless there is some other
    disguise as well. Digits are never drawn out.
    """
    if word.isdigit():
        return word == form
    runs = zip(_run_lengths(word), _run_lengths(form), strict=True)
    return all(ours == theirs or ours > max(theirs, 1 if disguised else 2) for ours, theirs in runs)


def _run_lengths(word: str) -> list[int]:
    return [len(list(run)) for _, run in groupby(word)]

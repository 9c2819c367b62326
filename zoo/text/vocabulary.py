"""The words that a disguise may hide: our rude words, and SymSpell's English dictionary."""

import re
import tomllib
from functools import cache
from itertools import pairwise
from pathlib import Path

from zoo.text.dictionary import dictionary

_LISTS = tomllib.loads(Path(__file__).with_name("rude_words.toml").read_text(encoding="utf-8"))
_COMMON = 20_000
_ARTICLES = ("a", "an", "the")


def _with_plurals(listed: str) -> list[str]:
    words = listed.split()
    return words + [plural for word in words if (plural := _plural(word))]


def _plural(word: str) -> str | None:
    if word.endswith(("ss", "ch")):
        return word + "es"
    if word.endswith("y") and word[-2] not in "aeo":
        return word[:-1] + "ies"
    return None if word.endswith(("s", "ed", "ing")) else word + "s"


_UNMISTAKABLE = _with_plurals(_LISTS["unmistakable"])
UNMISTAKABLE = frozenset(_UNMISTAKABLE)
_AMBIGUOUS, _ORDINARY = _with_plurals(_LISTS["ambiguous"]), _with_plurals(_LISTS["ordinary"])
ORDINARY = frozenset(_ORDINARY)
RUDE = {
    word: rank for rank, word in enumerate(dict.fromkeys(_UNMISTAKABLE + _AMBIGUOUS + _ORDINARY))
}
"""Each listed word and its rank. The lowest is the likeliest."""
COMPANY = frozenset(_LISTS["company"].split())
FALSE_FRIENDS = frozenset(_LISTS["false_friends"].split())


@cache
def ranks() -> dict[str, int]:
    """Every known word in lower case, and its rank by frequency."""
    words = dictionary()
    known = dict(zip(words, range(1, len(words) + 1), strict=True))
    for word in [*RUDE, *_LISTS["harmless"].split()]:
        known[word] = min(known.get(word, _COMMON), _COMMON // 4)
    return known


def is_known(word: str) -> bool:
    return word in ranks()


def is_common(word: str) -> bool:
    return ranks().get(word, _COMMON) < _COMMON


def is_abusive(words: list[str], may_be_name: bool = False) -> bool:
    """Whether the rude words among these are more than chance."""
    # Names hold short rude words, and longer ones before an ending such as "ton".
    shortest = 0 if not may_be_name else 5 if len(words[-1]) > 3 else 8
    if any(word in UNMISTAKABLE and len(word) >= shortest for word in words):
        return True
    return any(
        (left in RUDE and (right in COMPANY or (right in RUDE and not may_be_name)))
        or (right in RUDE and left in COMPANY)
        for left, right in pairwise(word for word in words if word not in _ARTICLES)
    )


def spells_abuse(text: str) -> bool:
    """Whether an address or a tag is really abuse, with marks for its spaces or an @ for an a."""
    readings = {text.lower(), text.lower().replace("@", "a")}
    return any(is_abusive(re.findall("[a-z]+", reading)) for reading in readings)


def in_case_of(written: str, word: str) -> str:
    return word.upper() if written.isupper() else word

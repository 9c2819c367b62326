"""Noticing a comment in a language that the model does not know.

Some clients publish a comment on any error, so a doubt must end in a score and not in a refusal.
"""

import re
from collections.abc import Collection, Iterator, Sequence
from functools import cache

import py3langid
import regex

from datamodules.errors import InputError
from zoo.text.dictionary import dictionary
from zoo.text.letters import undisguised
from zoo.text.links import MENTION, without_links

_MARGIN = 20  # log odds; short English is often ranked a little below some other language
_SAMPLE = 2000
_NO_LANGUAGE = "zxx"
_ENGLISH_WORDS, _ENGLISH_SHARE = 40_000, 0.5
_REPEATS = re.compile(r"(..?)\1{2,}")
_DOUBLES = re.compile(r"(.)\1+")
_NO_PROSE = regex.compile(rf"{MENTION}|(?<!\S)#\S+|\p{{Cf}}")
_WORD = regex.compile(r"[\p{L}\p{N}\p{M}]+")


def check_languages(codes: Collection[str]) -> None:
    """This also loads the identifier and the dictionary, which takes a second."""
    if unknown := set(codes) - dict(py3langid.rank("")).keys():
        raise InputError(f"{min(unknown)!r} is no language code such as en or da")
    _english_words()


def foreign_language(text: str, known: Collection[str]) -> str | None:
    """Its code, if the text is clearly in none of the `known` ones, as written and undisguised."""
    # Repeated letters, syllables and words are no new evidence.
    prose = _REPEATS.sub(r"\1", _NO_PROSE.sub("", without_links(text[:_SAMPLE])).lower())
    if (language := _clearly_other(prose.split(), known)) is None:
        return None
    plain = list(_plain_words(prose))
    if _clearly_other(plain, known) is None or ("en" in known and _is_mostly_english(plain)):
        return None
    return language


def _clearly_other(words: Sequence[str], known: Collection[str]) -> str | None:
    ranking = py3langid.rank(" ".join(dict.fromkeys(words)))
    (likeliest, best), scores = ranking[0], dict(ranking)
    ours = max(scores[language] for language in known)
    return str(likeliest) if best - ours > _MARGIN and likeliest != _NO_LANGUAGE else None


def _plain_words(prose: str) -> Iterator[str]:
    """Without the lone letters of a word that is spelt out, which point to no language."""
    for word in map(undisguised, _WORD.findall(prose)):
        if len(word) > 1 and not word.isdigit():
            yield word


def _is_mostly_english(words: Sequence[str]) -> bool:
    """By letters. Short words are left out, since many languages share them."""
    longer = [word for word in words if len(word) > 3]
    english = [word for word in longer if _DOUBLES.sub(r"\1", word) in _english_words()]
    return sum(map(len, english)) > _ENGLISH_SHARE * sum(map(len, longer))


@cache
def _english_words() -> frozenset[str]:
    """The commonest words of SymSpell's dictionary, without their doubled letters."""
    words = " ".join(dictionary()[:_ENGLISH_WORDS])
    return frozenset(_DOUBLES.sub(r"\1", words).split())

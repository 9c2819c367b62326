"""Telling whether a model knows a post's language, and which parts it can read if it does not.

The figures here were chosen on subtitles and on the training parts of the English corpora.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from datamodules.errors import InputError
from datamodules.text.spans import Range
from zoo.text.disguises import plain_words
from zoo.text.links import without_links
from zoo.text.sentences import split_sentences
from zoo.text.vocabulary import FALSE_FRIENDS, UNMISTAKABLE, is_known, ranks

ENGLISH = "en"

_ENGLISH_SHARE = 0.75  # of a post's letters, in words of the dictionary
_MARGIN = 10  # log odds; a short post often ranks a little higher in some other language
_RUN_MARGIN = 6
_MOST_WORDS = 200
_LONGEST_BY_CHANCE = 5  # so few letters often spell English by chance
_ADDRESS = frozenset(["you", "your", "youre", "yourself", "ur"])
# These draw short posts away from their larger neighbours, as do the dialects' three-letter codes.
_RARE = frozenset(["an", "br", "fo", "fy", "gl", "la", "lb", "nn", "oc", "vo", "wa"])
_SAMPLE, _TELLING_LENGTH, _LEARNED_SHARE = 1000, 30, 0.03
_MARKS_AS_SPACES = bytes(x if chr(x).isalpha() or x > 127 else 32 for x in range(256))
_OTHER_MARKS = re.compile(r"[^\w\0-\x7f]+")
_REPEATS = re.compile(r"(..?)\1{2,}")
_DOUBLES = re.compile(r"([aeiou])\1+")
_ENDING = re.compile(r"[^\W\d_]{1,2}\b")  # "idiota" is read as "idiot a"


class _Word(NamedTuple):
    """`text` is in lower case. An English word's is that of the dictionary, without disguises."""

    text: str
    is_english: bool
    place: Range


def foreign_language(text: str, known: Collection[str]) -> str | None:
    """The code of the text's language, if that is clearly none of the `known` ones.

    Where no language is known, none is foreign.
    """
    if not known or (ENGLISH in known and _is_plainly_english(text)):
        return None
    words = list(_words(text))
    telling = [word for word in words if word.text not in FALSE_FRIENDS]
    english = sum(len(word.text) for word in telling if word.is_english)
    if ENGLISH in known and english >= _ENGLISH_SHARE * sum(len(word.text) for word in telling):
        return None
    if len(words) < 2 and all(word.text.isascii() for word in words):  # a name, or a noise
        return None
    odds = _log_odds(words)
    likeliest = next(code for code in odds if len(code) == 2 and code not in _RARE)
    ours = max((odds[code] for code in known if code in odds), default=odds[likeliest])
    return likeliest if odds[likeliest] - ours > _MARGIN else None


def likeliest_language(text: str, known: Sequence[str]) -> str | None:
    """The text's foreign language, or else the likeliest of the `known` ones."""
    if (foreign := foreign_language(text, known)) or len(known) < 2:
        return foreign or next(iter(known), None)
    return next((code for code in _log_odds(list(_words(text))) if code in known), known[0])


def readable_parts(text: str, known: Collection[str], language: str) -> Iterator[Range]:
    """What a model can still read of a post in the foreign `language`.

    That is each sentence or fragment that it would read alone, and the English inside the others.
    """
    for fragments in split_sentences(text):
        if not fragments:
            continue
        for start, end in dict.fromkeys([(fragments[0][0], fragments[-1][1]), *fragments]):
            part = text[start:end]
            if part != text and foreign_language(part, known) is None:
                yield start, end
            elif ENGLISH in known:
                yield from ((start + a, start + b) for a, b in _english_runs(part, language))


def languages_of(texts: Sequence[str], declared: str) -> list[str]:
    """The languages that a model learns from these posts, the commonest first.

    They are looked at since `declared` is English whenever nobody named another.
    """
    telling = [text for text in texts if len(text) >= _TELLING_LENGTH] or texts
    sample = telling[:: len(telling) // _SAMPLE + 1]
    counts = Counter(foreign_language(text, [declared]) or declared for text in sample)
    found = [code for code, n in counts.most_common() if n >= _LEARNED_SHARE * len(sample)]
    return found if found and declared == ENGLISH else list(dict.fromkeys([declared, *found]))


def check_languages(codes: Collection[str]) -> None:
    if (others := set(codes) - {ENGLISH}) and (unknown := others - _log_odds([]).keys()):
        raise InputError(f"{min(unknown)!r:.40} is no language code such as en or da")


def _is_plainly_english(text: str) -> bool:
    """Settles most English posts in a few microseconds, before any disguise is undone."""
    prose = without_links(text) if "/" in text else text
    prose = prose if prose.isascii() else _OTHER_MARKS.sub(" ", prose)
    words = prose.encode().translate(_MARKS_AS_SPACES).lower().split()
    english = b"".join(filter(_dictionary().__contains__, words))
    return len(english) >= _ENGLISH_SHARE * len(b"".join(words))


@cache
def _dictionary() -> frozenset[bytes]:
    return frozenset(" ".join(ranks().keys() - FALSE_FRIENDS).encode().split())


def _words(text: str) -> Iterator[_Word]:
    """Links, mentions, numbers and emoji belong to no language, and repeats are no new evidence."""
    for plain, start, end in plain_words(text):
        written, plain = text[start:end].lower(), plain.lower()
        if plain != "user" and any(map(str.isalpha, written)):
            if len(plain) > _LONGEST_BY_CHANCE and not is_known(plain):
                plain = _DOUBLES.sub(r"\1", plain)  # as in "stupiid"
            # The Turkish "çok" is "cock" only if it is both accented and misspelt.
            is_guess = not written.isascii() and written.isalpha() and len(written) < len(plain)
            is_english = all(map(is_known, plain.split())) and not is_guess
            spelling = plain if is_english else _REPEATS.sub(r"\1", written)
            yield _Word(spelling, is_english, (start, end))


def _english_runs(text: str, language: str) -> Iterator[Range]:
    """The stretches between foreign words that are English, with their emoji and marks."""
    run: list[_Word] = []
    start = 0
    for word in [*_words(text), _Word("", False, (len(text), len(text)))]:
        if word.is_english and not _ENDING.match(text, word.place[1]):
            run.append(word)
            continue
        if any(_is_english_abuse(x, text) for x in run) or _reads_as_english(run, text, language):
            yield start, word.place[0]
        run, start = [], word.place[1]


def _is_english_abuse(word: _Word, text: str) -> bool:
    """What looks like a misspelling of one may be an ordinary word of the other language."""
    written = text[slice(*word.place)].lower()
    is_meant = word.text in (written, _REPEATS.sub(r"\1", written)) or not written.isalpha()
    return is_meant and word.text in UNMISTAKABLE and word.text not in FALSE_FRIENDS


def _reads_as_english(run: Sequence[_Word], text: str, language: str) -> bool:
    """Most short English words are words of other languages too, so one alone tells nothing."""
    if len(run) < 2:
        return False
    if any(word.text in _ADDRESS for word in run):
        return True
    if sum(len(word.text) for word in run) <= _LONGEST_BY_CHANCE:
        return False
    odds = _log_odds([word._replace(text=text[slice(*word.place)].lower()) for word in run])
    return odds[ENGLISH] - odds[language] > _RUN_MARGIN


def _log_odds(words: Sequence[_Word]) -> dict[str, float]:
    """For each language's code, the likeliest first."""
    import py3langid  # its model takes most of a second to load, so English posts never wait for it

    distinct = list(dict.fromkeys(word.text for word in words))
    sample = distinct[:: len(distinct) // _MOST_WORDS + 1]
    return dict(py3langid.rank(f" {' '.join(sample)} "))

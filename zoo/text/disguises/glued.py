"""Words written together, as in hashtags and usernames."""

import re
from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from math import log

from datamodules.text.words import Word
from zoo.text.disguises.single_words import word_behind
from zoo.text.vocabulary import (
    COMPANY,
    ORDINARY,
    RUDE,
    UNMISTAKABLE,
    is_common,
    is_known,
    ranks,
)

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_PART_WITH_DIGITS = re.compile(r"[A-Z]?[a-z]+(?:\d{1,2}[a-z]+)*|[A-Z]+(?![a-z])|\d+")
_IN_NO_NAME = re.compile(
    r"((?:mother)?fuck(?:ing|ers?|ed)?|bitch(?:es)?|assholes?|faggots?|(?<!s)niggers?|bullshit)"
)
_SURNAME_PREFIXES = ("mc", "mac", "de", "di", "van")
_ARTICLES = ("a", "an", "the")
_LONGEST = 16
_COST_OF_A_WORD = 4.0


def unglued(written: str, is_tag: bool = False) -> list[Word] | None:
    """The words in a hashtag. Anything else comes apart only if that shows a rude word."""
    if not written.isascii() or is_known(written.lower()):
        return None
    if not (is_tag or _holds_rude(written.lower()) or not written[1:].islower()):
        return None
    words = []
    for part in _PART_WITH_DIGITS.finditer(written):
        if (plain := word_behind(part[0])) and (plain.lower() in UNMISTAKABLE or is_tag):
            words.append(Word(plain, *part.span()))
            continue
        for piece in _PART.finditer(written, *part.span()):
            words += placed(_words_in(piece[0], is_tag), piece.start())
    return words if is_tag or shows_rude(words) else None


def shows_rude(words: Sequence[Word]) -> bool:
    """For words that their writer set apart, by capitals or marks."""
    lower = [word.text.lower() for word in words]
    if not lower or lower[0] in _SURNAME_PREFIXES:
        return False
    return any(x in RUDE and x not in ORDINARY for x in lower) or is_abusive(lower)


def _holds_rude(letters: str) -> bool:
    shortest = _rude_by_beginning()
    return any(
        letters.startswith(shortest[beginning], start)
        for start in range(len(letters) - 2)
        if (beginning := letters[start : start + 3]) in shortest
    )


@cache
def _rude_by_beginning() -> dict[str, tuple[str, ...]]:
    found: dict[str, tuple[str, ...]] = {}
    for word in RUDE:
        found[word[:3]] = (*found.get(word[:3], ()), word)
    return found


def _words_in(written: str, is_tag: bool) -> list[str]:
    letters = written.lower()
    if is_known(letters) or not (is_tag or _holds_rude(letters)):
        return [written]
    words = segmented(letters)
    if not (words and (is_abusive(words, written.istitle()) or (is_tag and _is_phrase(words)))):
        words = _around_unmistakable(letters)
    return [written[start:end] for _, start, end in placed(words)]


def is_abusive(words: list[str], may_be_name: bool = False) -> bool:
    """Whether the rude words among these are more than chance."""
    if any(word in UNMISTAKABLE and (len(word) > 4 or not may_be_name) for word in words):
        return True
    return any(
        (left in RUDE and (right in COMPANY or (right in RUDE and not may_be_name)))
        or (right in RUDE and left in COMPANY)
        for left, right in pairwise(word for word in words if word not in _ARTICLES)
    )


def _is_phrase(words: list[str]) -> bool:
    """Shorter words are a name in pieces."""
    return sum(map(len, words)) >= 3 * len(words) and not (len(words) == 2 and RUDE.keys() & words)


def _around_unmistakable(letters: str) -> list[str]:
    """A few rude words are in no name, whatever surrounds them."""
    return list(filter(None, _IN_NO_NAME.split(letters)))


def masked_among_others(head: str, masks: int, tail: str) -> list[Word] | None:
    """The words in "head***tail", where the masked one is only a part. Places count from 0."""
    head, tail = head.lower(), tail.lower()
    if is_known(head) and is_common(tail):
        return None
    for kept in range(min(len(tail), _LONGEST // 2), 0, -1):
        for start in range(max(0, len(head) - _LONGEST // 2), len(head)):
            if not (word := _by_mask().get((head[start:], masks, tail[:kept]))):
                continue
            before, after = segmented(head[:start]), segmented(tail[kept:])
            if before is not None and after is not None:
                return placed([*before, word, *after])
    return None


@cache
def _by_mask() -> dict[tuple[str, int, str], str]:
    return {
        (word[:start], masks, word[start + masks :]): word
        for word in reversed(RUDE)
        if word in UNMISTAKABLE
        for masks in (1, 2, 3)
        for start in range(1, len(word) - masks)
    }


def placed(words: Sequence[str], start: int = 0) -> list[Word]:
    """The words end to end."""
    return [Word(word, start, start := start + len(word)) for word in words]


def segmented(letters: str) -> list[str] | None:
    """The likeliest common words that spell these letters, if any do."""
    best: dict[int, tuple[float, list[str]]] = {0: (0.0, [])}
    for start in range(len(letters)):
        if start not in best:
            continue
        cost, words = best[start]
        for end in range(start + 1, min(start + _LONGEST, len(letters)) + 1):
            if is_common(word := letters[start:end]):
                total = cost + _COST_OF_A_WORD + log(ranks()[word])
                if end not in best or total < best[end][0]:
                    best[end] = total, [*words, word]
    return best[len(letters)][1] if len(letters) in best else None

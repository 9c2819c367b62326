"""Words written together, as in hashtags and usernames."""

import re
from collections.abc import Sequence
from functools import cache
from math import log

from datamodules.text.words import Word
from zoo.text.disguises.single_words import word_behind
from zoo.text.vocabulary import ORDINARY, RUDE, UNMISTAKABLE, is_abusive, is_common, is_known, ranks

_PART = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|\d+")
_PART_WITH_DIGITS = re.compile(r"[A-Z]?[a-z]+(?:\d{1,2}[a-z]+)*|[A-Z]+(?![a-z])|\d+")
_IN_NO_NAME = re.compile(
    r"((?:mother)?fuck(?:ing|ers?|ed)?|bitch(?:es)?|assholes?|faggots?|(?<!s)niggers?|bullshit)"
)
_RUDE_START = re.compile("|".join(sorted({word[:4] for word in RUDE})))
_STRAYS = re.compile(r"(.)\1+|[xzq]*|[^aeiouydhn]")  # and not an ending, as in "idiote"
_SURNAME_PREFIXES = ("mc", "mac", "de", "di", "van")
_LONGEST = 16
_COST_OF_A_WORD = 4.0


def unglued(written: str, is_tag: bool = False) -> list[Word] | None:
    """The words in a hashtag. Anything else comes apart only if that shows a rude word."""
    if not written.isascii() or is_known(written.lower()):
        return None
    if not (is_tag or _RUDE_START.search(written.lower()) or not written[1:].islower()):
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
    scraps = sum(x.strip("x") != "" and (x.isdigit() or not is_known(x)) for x in lower)
    if scraps > 2:  # a code or a hash, which spells short words by chance
        return any(x in UNMISTAKABLE and (len(x) > 4 or x == "fuck") for x in lower)
    return any(x in RUDE and x not in ORDINARY for x in lower) or is_abusive(lower)


def _words_in(written: str, is_tag: bool) -> list[str]:
    letters = written.lower()
    if is_known(letters) or not (is_tag or _RUDE_START.search(letters)):
        return [written]
    words = segmented(letters)
    if not (words and (is_abusive(words, written.istitle()) or (is_tag and _is_phrase(words)))):
        words = _around_unmistakable(letters, written.istitle())
    return [written[start:end] for _, start, end in placed(words)]


def _is_phrase(words: list[str]) -> bool:
    """Shorter words are a name in pieces."""
    return sum(map(len, words)) >= 3 * len(words) and not (len(words) == 2 and RUDE.keys() & words)


def _around_unmistakable(letters: str, may_be_name: bool) -> list[str]:
    """A few rude words are in no name. The others count among stray letters, or before a word."""
    for start in range(0 if may_be_name else min(len(letters), _LONGEST // 2)):
        for end in range(min(len(letters), start + _LONGEST), start + 3, -1):
            head, word, tail = letters[:start], letters[start:end], letters[end:]
            is_compound = not head and len(tail) > 3 and is_known(tail)
            if word in UNMISTAKABLE and (is_compound or all(map(_STRAYS.fullmatch, (head, tail)))):
                return list(filter(None, (head, word, tail)))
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

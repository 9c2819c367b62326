"""Rude words written with symbols: masked as in f*ck and a$$, or broken up as in fu.ck."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache

from datamodules.text.words import Word
from zoo.text.letters import DIGITS, latin
from zoo.text.vocabulary import RUDE, UNMISTAKABLE, in_case_of, is_common, is_known

_SYMBOLS = {"@": "a", "$": "s", "!": "il", "|": "il", "¡": "i", "+": "t", "(": "c", "¢": "c"}
_STAND_INS = DIGITS | _SYMBOLS | {"€": "e", "£": "el", "v": "u"}
_MASKS = "*#%@$&!?^_-.•∗×"
_BREAKS = "*_-.~|`^/\\+,·•–—"
_OPENING = re.compile(r"(?:[@$][@$*#]{0,3})?[^\W_]")
_LONGEST = 32
_PIECE = re.compile(r"[^\W_]+")
_STARRED = re.compile(r"([A-Za-z]++)(?=[#%@$&!]*\*|[#%@$&!]{3})([*#%@$&!]++)([A-Za-z]++)")
_STARRED_AT_START = re.compile(r"(?<![\w*!])(\*{1,4}|[!(])([A-Za-z]{2,}+)")
_NO_LETTERS = frozenset([""])


def masked_word(text: str, words: Sequence[Word], first: int) -> tuple[str, int] | None:
    """The rude word that several adjacent words spell from `first` on, and the last of them."""
    start = words[first].start
    found = _letter_by_letter(text, words, first) if _OPENING.match(text, start) else None
    found = found or _loosely_masked(text, words, first) or _masked_at_start(text, words, first)
    return found and (in_case_of(text[start : words[found[1]].end], found[0]), found[1])


def _letter_by_letter(text: str, words: Sequence[Word], first: int) -> tuple[str, int] | None:
    found, beginnings, previous = None, _NO_LETTERS, ""
    start = position = words[first].start
    for last in range(first, min(first + _LONGEST, len(words))):
        if words[last].start != position or words[last].end > start + _LONGEST:
            break
        for character in words[last].text:
            beginnings, previous = _step(beginnings, character, character == previous), character
        if not beginnings:
            break
        position = words[last].end
        if last == first or text[position : position + 1].isalpha():
            continue
        whole = _whole_words(beginnings)
        if whole and (word := _likeliest(text[start:position], whole)):
            found = word, last
    return found


@lru_cache(2**14)
def _whole_words(beginnings: frozenset[str]) -> tuple[str, ...]:
    return tuple(beginnings & RUDE.keys())


@lru_cache(2**14)
def _step(beginnings: frozenset[str], character: str, repeated: bool) -> frozenset[str]:
    """The beginnings of rude words that the text may spell, after one more character."""
    if not (character := latin(character).lower()):
        return beginnings
    letters, following = character + _STAND_INS.get(character, ""), _following()
    after = set()
    for begun in beginnings:
        masked = begun and character in _MASKS
        after |= {begun + x for x in following[begun] if masked or x in letters}
        if begun and (character in _BREAKS or (repeated and begun[-1] in letters)):
            after.add(begun)
    return frozenset(after)


@cache
def _following() -> dict[str, set[str]]:
    following: dict[str, set[str]] = {}
    for word in RUDE:
        for length in range(len(word) + 1):
            following.setdefault(word[:length], set()).update(word[length : length + 1])
    return following


@lru_cache(2**14)
def _likeliest(written: str, words: tuple[str, ...]) -> str | None:
    written = "".join(map(latin, written)).lower()
    fitting = [word for word in words if _is_evident(written, word)]
    letters = "".join(_PIECE.findall(written))
    return min(fitting, key=lambda x: (x != letters, len(x) != len(written), RUDE[x]), default=None)


def _is_evident(written: str, word: str) -> bool:
    """Whether this is a disguise, and not a sum, a price, a code or two words and a mark."""
    pieces = _PIECE.findall(written)
    letters = "".join(filter(str.isalpha, written))
    if not letters or 2 * sum(map(str.isdigit, written)) >= len(word) + (len(letters) > 1):
        return False
    if not written[-1].isalnum():
        return _ends_in_mask(written, word)
    if letters == word:  # only broken up
        if word in UNMISTAKABLE or "*" in written:
            return True
        return len(pieces) < len(word) and not all(map(is_common, pieces))
    marks = set(_PIECE.sub("", written))
    if marks == {"!"} and word not in UNMISTAKABLE:
        return word in (written.replace("!", "i"), written.replace("!", "l"))
    if marks & set("*$@#%") or marks <= _SYMBOLS.keys():
        return len(written) >= len(word) and (len(word) > 3 or len(written) == 3)
    if all(is_common(x) and len(x) > 1 for x in pieces if x not in ("a", "i")):
        return False
    # Punctuation is weak evidence, so it must stand for letters one by one, or for none.
    spelt = len("".join(pieces)) >= len(word)
    return word in UNMISTAKABLE and (spelt or (len(written) == len(word) and len(pieces) == 2))


def _ends_in_mask(written: str, word: str) -> bool:
    stem = written.rstrip(_MASKS + _BREAKS + "".join(_SYMBOLS))
    tail = written[len(stem) :]
    if len(written) != len(word) or stem in RUDE or tail[-1] in ".?,-":
        return False
    if set(tail) == {"$"}:
        return word.endswith("s" * len(tail))
    if len(stem) > 1 and is_known(stem) and len(tail) < 3:
        return False
    return tail[0] in "*#@$%" and (len(tail) > 1 or (tail == "*" and len(stem) > 2))


def _loosely_masked(text: str, words: Sequence[Word], first: int) -> tuple[str, int] | None:
    """As in f**ing, where the symbols are fewer or more than the letters."""
    start = words[first].start
    if not (match := _STARRED.match(text, start, start + _LONGEST)):
        return None
    head, tail, last = match[1].lower(), match[3].lower(), first + len(match[2]) + 1
    if len(match[2]) < 2 and len(head + tail) < 5:
        return None
    if last >= len(words) or words[last].end != match.end():
        return None
    word = _between(head, tail)
    return (word, last) if word else None


@lru_cache(2**12)
def _between(head: str, tail: str) -> str | None:
    if all(len(x) > 1 and is_common(x) for x in (head, tail)):
        return None
    fitting = (x for x in UNMISTAKABLE if x.startswith(head) and x[len(head) :].endswith(tail))
    return min(fitting, key=RUDE.__getitem__, default=None)


def _masked_at_start(text: str, words: Sequence[Word], first: int) -> tuple[str, int] | None:
    """Stars before a real word are more often emphasis or a correction."""
    start = words[first].start
    if not (match := _STARRED_AT_START.match(text, start, start + _LONGEST)):
        return None
    masks, tail = match[1], match[2].lower()
    word, last = _by_ending().get((len(masks), tail)), first + len(masks)
    if not word or words[last].end != match.end() or word[0] not in _SYMBOLS.get(masks, word):
        return None
    return None if is_known(tail) and min(len(masks) + 1, len(tail)) < 4 else (word, last)


@cache
def _by_ending() -> dict[tuple[int, str], str]:
    words = [word for word in reversed(RUDE) if word in UNMISTAKABLE or word == "ass"]
    return {(masks, word[masks:]): word for word in words for masks in range(1, 5)}

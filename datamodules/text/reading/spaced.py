"""Words spelt out letter by letter, or broken by a space."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from datamodules.text.reading.glued import is_abusive, segmented
from datamodules.text.reading.masks import DIGITS
from datamodules.text.reading.spellings import respelt
from datamodules.text.reading.vocabulary import RUDE, UNMISTAKABLE, in_case_of, is_common
from datamodules.text.words import Word

_SPELT_OUT = re.compile(
    r"(?<![^\W_])(?<!\w['’])[A-Za-z0-9$@]( {1,3}|[-._*/|+~,·•] ?| [-.*/|] )"
    r"(?:[A-Za-z0-9$@!*]\1){1,60}[A-Za-z0-9$](?![^\W_]|['’]\w)"
)
_LETTERS = str.maketrans({"$": "s", "@": "a", "!": "i"} | {x: y[0] for x, y in DIGITS.items()})
_LONGEST = 16


def spelt_out(text: str) -> Iterator[Word]:
    """The words that runs of single letters spell. Other letters are left out."""
    for run in _SPELT_OUT.finditer(text):
        step = len(run[1]) + 1
        written = run[0][::step]
        if 2 * sum(map(str.isalpha, written)) < len(written) - 1:
            continue
        is_acronym = written.isupper() and "." in run[1]
        for word, start, end in _words_in(written, is_acronym or "," in run[1]):
            first, last = run.start() + start * step, run.start() + (end - 1) * step
            if first < last:
                yield Word(in_case_of(written, word), first, last + 1)


def _words_in(written: str, only_rude: bool) -> Iterator[Word]:
    letters = written.lower().translate(_LETTERS)
    plain = written.isalpha()
    if len(letters) == 3 and sum(map(str.isdigit, written)) > 0:
        return
    if letters in RUDE or (plain and not only_rude and is_common(letters)):
        yield Word(letters, 0, len(letters))
        return
    if (word := respelt(letters)) in UNMISTAKABLE:
        yield Word(word, 0, len(letters))
        return
    words = segmented(letters)
    if words and (is_abusive(words) or (plain and RUDE.keys() & words)):
        position = 0
        for word in words:
            yield Word(word, position, position := position + len(word))
        return
    start = 0
    while start < len(letters):
        ends = range(min(start + _LONGEST, len(letters)), start + 3, -1)
        if end := next((x for x in ends if letters[start:x] in RUDE), None):
            yield Word(letters[start:end], start, end)
        start = end or start + 1


def broken_in_two(text: str, words: Sequence[Word]) -> Iterator[Word]:
    """Rude words with a space inside, where a half is no word of its own."""
    free = 0
    for left, right in pairwise(words):
        whole = left.text + right.text
        if whole.lower() not in UNMISTAKABLE or left.start < free:
            continue
        apart = text[left.end : right.start] == " " and not text.endswith(("'", "’"), 0, left.start)
        if apart and (is_fragment(left.text) or is_fragment(right.text)):
            free = right.end
            yield Word(whole, left.start, right.end)


def is_fragment(word: str) -> bool:
    """Whether it is the start or the end of a rude word, and no word itself."""
    return word.lower() in _fragments()


@cache
def _fragments() -> frozenset[str]:
    halves = {
        half
        for word in UNMISTAKABLE
        for place in range(1, len(word))
        for half in (word[:place], word[place:])
    }
    return frozenset(x for x in halves if len(x) > 1 and not is_common(x))

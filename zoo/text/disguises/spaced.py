"""Words spelt out letter by letter, or broken by spaces."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import filterfalse, pairwise

from datamodules.text.words import Located, Word
from zoo.text.disguises.glued import placed, segmented
from zoo.text.disguises.single_words import word_behind
from zoo.text.letters import DIGITS_AS_LETTERS, letter_for_letter
from zoo.text.vocabulary import COMPANY, RUDE, UNMISTAKABLE, in_case_of, is_abusive, is_common

_SPELT_OUT = re.compile(
    r"(?<![^\W_])(?<!\w['’])[A-Za-z0-9$@](\s{1,3}|[-._*/|+~,·•] ?| [-.*/|] )"
    r"(?:[A-Za-z0-9$@!*]\1){1,60}[A-Za-z0-9$](?![^\W_]|['’]\w)"
)
_LONE_LETTER = re.compile(r"(?<![^\W_])(?<!\w['’])[A-Za-z0-9$@](?![^\W_]|['’]\w)|^[!*]\W?$")
# Symbols, emoji and odd spaces. `masks` sees to other marks, and "who're" is no disguise.
_CUT = re.compile(r"[^\W_][^\w \n\r'’.,/-]{1,4}[^\W_]")
_NAME = re.compile(r"[A-Z](?:([a-z])(?!\1\1))+")
_BEFORE_NAME = re.compile(r"\b(?:[A-Z][a-z]+|(?:Mrs?|Ms|Dr)\.|in|from|to|at|near|by|with|and) $")
_BESIDE_ABUSE = COMPANY | RUDE.keys() | {"a", "an", "off", "up", "this", "that"}
_BETWEEN_LETTERS = (" - ", " . ", " / ", " | ")
_LETTER, _MARK, _RUDE, _SUSPECT, _OTHER = "a", ".", "r", "!", "-"
_LETTERS = str.maketrans("$@!", "sai") | DIGITS_AS_LETTERS
_LONGEST, _MOST_PIECES = 16, 10


def sign_of(chunk: str, texts: Sequence[str], is_ordinary: bool) -> str:
    """One character or none, from which `may_need_joining` tells that most posts need nothing."""
    if _has_fragment(texts[0], "" if "'" in chunk or "’" in chunk else texts[-1]):
        return _SUSPECT
    if not is_ordinary or len(texts[0]) == 1:
        if not texts[0] or f" {chunk} " in _BETWEEN_LETTERS:
            return texts[0] and _MARK
        is_respelt = _NAME.search(chunk) and any(x in RUDE and x not in chunk for x in texts)
        is_cut = _CUT.search(chunk) and any(x.lower() in _beginnings() for x in texts[:-1])
        if is_respelt or is_cut or "a55" in texts:
            return _SUSPECT
        if _LONE_LETTER.search(chunk := letter_for_letter(chunk)):
            return _SUSPECT if _SPELT_OUT.search(chunk) else _LETTER
    return _RUDE if texts[-1].lower() in RUDE else _OTHER


def may_need_joining(signs: str) -> bool:
    return _SUSPECT in signs or _RUDE + _MARK in signs or _LETTER * 3 in signs.replace(_MARK, "")


def joined_up(text: str, located: Located) -> Located:
    """The words, with those that spell one word between them joined."""
    words = _overlaid(list(map(Word, *located)), _spelt_out(letter_for_letter(text)))
    words = _overlaid(words, list(_broken_up(text, words)))
    texts = [_in_context(text, *x) if x.text in RUDE or x.text == "a55" else x.text for x in words]
    return texts, [x.start for x in words], [x.end for x in words]


def _in_context(text: str, word: str, start: int, end: int) -> str:
    """Only its neighbours tell a misspelt rude word from a name, and "a55" from a phone."""
    before, after = text[max(start - _LONGEST, 0) : start], text[end : end + _LONGEST]
    neighbours = re.findall(r"\w+(?= $)", before.lower()) + re.findall(r"^ (\w+)", after.lower())
    if not _BESIDE_ABUSE.isdisjoint(neighbours):
        return "ass" if word == "a55" else word
    written = text[start:end]
    return written if _NAME.fullmatch(written) and _BEFORE_NAME.search(before) else word


def _spelt_out(text: str) -> Iterator[Word]:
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
    if (word := word_behind(letters)) in UNMISTAKABLE:
        yield Word(word, 0, len(letters))
        return
    words = segmented(letters)
    if words and (is_abusive(words) or (plain and RUDE.keys() & words)):
        yield from placed(words)
        return
    start = 0
    while start < len(letters):
        ends = range(min(start + _LONGEST, len(letters)), start + 3, -1)
        if end := next((x for x in ends if letters[start:x] in RUDE), None):
            yield Word(letters[start:end], start, end)
        start = end or start + 1


def _broken_up(text: str, words: Sequence[Word]) -> Iterator[Word]:
    """Rude words with marks inside, or with spaces if the first or last piece is no word."""
    free, words = 0, [word for word in words if text[word.start].isalnum()]
    beginnings = _beginnings()
    for first, (whole, start, _) in enumerate(words):
        if start < free or whole.lower() not in beginnings or text.endswith(("'", "’"), 0, start):
            continue
        found, head, gaps = None, whole, set[str]()
        for before, piece in pairwise(words[first : first + _MOST_PIECES]):
            if not _CUT.fullmatch(f"a{(gap := text[before.end : piece.start])}a"):
                gaps.add(gap)
            if whole.lower() not in beginnings or not gaps <= {" ", *_BETWEEN_LETTERS}:
                break
            whole += piece.text
            is_marked = not gaps or (" " not in gaps and head.lower() in RUDE)
            if whole.lower() in UNMISTAKABLE and (is_marked or _has_fragment(piece.text, head)):
                found = Word(whole, start, piece.end)
        if found:
            free = found.end
            yield found


@cache
def _beginnings() -> set[str]:
    return {word[:place] for word in UNMISTAKABLE for place in range(1, len(word))}


def _has_fragment(first: str, last: str) -> bool:
    """Whether the first word could end a rude word, or the last begin one, and is none itself."""
    beginnings, endings = _fragments()
    return first.lower() in endings or last.lower() in beginnings


@cache
def _fragments() -> tuple[set[str], set[str]]:
    endings = {word[place:] for word in UNMISTAKABLE for place in range(1, len(word) - 1)}
    beginnings = {x for x in _beginnings() if len(x) > 1}
    return set(filterfalse(is_common, beginnings)), set(filterfalse(is_common, endings))


def _overlaid(words: list[Word], joined: Iterable[Word]) -> list[Word]:
    """Each joined word takes the place of those that it covers, unless it would cut one."""
    result, index = [], 0
    for word in joined:
        while index < len(words) and words[index].start < word.start:
            result.append(words[index])
            index += 1
        last = index
        while last < len(words) and words[last].end <= word.end:
            last += 1
        if last > index and (words[index].start, words[last - 1].end) == word[1:]:
            result.append(word)
            index = last
    return result + words[index:]

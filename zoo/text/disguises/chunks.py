"""Undoing the disguises in a chunk, which is what stands between two spaces."""

import re
from collections.abc import Iterator

import regex

from datamodules.text.words import Word, split_words
from zoo.text.disguises.glued import masked_among_others, shows_rude, unglued
from zoo.text.disguises.masks import masked_word
from zoo.text.disguises.single_words import word_behind
from zoo.text.emojis import EMOJI, emoji_name
from zoo.text.links import MENTION, without_links
from zoo.text.markup import HIDDEN, rendered
from zoo.text.vocabulary import RUDE, is_common, is_known

_PLACEHOLDER = r"(?i:[\[<{]user(?:name)?[\]>}])"
_SPECIAL = regex.compile(rf"(?P<emoji>{EMOJI})|{_PLACEHOLDER}|{MENTION}")
_ORDINARY = re.compile(
    r"""(["(“]?)((?!URL)[A-Za-z]{1,50}+|[0-9]{1,50}+)(?:(['’])(s|t|re|ve|ll|d|m))?([.,?!:;")”]*)"""
)
_COLOUR_CODE = re.compile(
    r"&#[0-9a-fA-F]{6}(?!;)|(?:§|&(?!\w{2,8};))[0-9a-fk-orxA-FK-OR]|\^[0-9]|~[a-z]~|\|c[0-9a-fA-F]{8}"
    r"|[{\[]#?[0-9a-fA-F]{6}[}\]]|</?(?:red|green|blue|yellow|gold|gray|aqua|white|bold|rainbow)>"
)
_LONGEST = 40
_PREFIXES = ("bi", "dis", "e", "ex", "mis", "multi", "neo", "pre", "t", "un", "x")
# In "colors!It" a sentence ends, and only its space is missing.
_MASKED_INSIDE = re.compile(r"([A-Za-z]++)(?!!+[A-Z][a-z])([*#@$!%]{1,3})([A-Za-z]++)")
_MARKED_INSIDE = re.compile(r"([A-Za-z]*+)(\*{1,3}|_{1,2}|~~|\|\||`)([A-Za-z]++)\2([A-Za-z]*+)")


def ordinary_words(chunk: str) -> tuple[str, ...] | None:
    """Its words, if it is just one undisguised word with a sentence's marks, as most chunks are."""
    if chunk.isalpha() and chunk.isascii() and is_known(chunk.lower()) and "URL" not in chunk:
        return (chunk,)
    if not (match := _ORDINARY.fullmatch(chunk)):
        return None
    opening, word, apostrophe, ending, closing = match.groups("")
    if not is_known(word.lower()) and (word.endswith("URL") or word_behind(word) or unglued(word)):
        return None
    return (*opening, word, *apostrophe, *ending.split(), *closing)


def undo_chunk(chunk: str) -> list[Word]:
    text, starts, ends = rendered(_without_colour_codes(chunk))
    return [Word(word, starts[start], ends[end - 1]) for word, start, end in _undo_rendered(text)]


def _without_colour_codes(chunk: str) -> str:
    """Games' codes are hidden only if the chunk then reads better, which spares "rock&roll"."""
    if not _COLOUR_CODE.search(chunk):
        return chunk
    chunk = without_links(chunk)
    return max(chunk, _COLOUR_CODE.sub(lambda x: HIDDEN * len(x[0]), chunk), key=_readability)


def _readability(chunk: str) -> tuple[int, int]:
    """More rude words are better, and then fewer unknown ones."""
    written = re.findall(r"[^\W_]{2,50}", chunk.replace(HIDDEN, ""))
    words = [(word_behind(x) or x).lower() for x in written if not x.isdigit()]
    return sum(x in RUDE for x in words), -sum(not is_known(x) for x in words)


def _undo_rendered(text: str) -> Iterator[Word]:
    position = 0
    for special in _SPECIAL.finditer(text):
        start, end = special.span()
        yield from _undo_prose(text[position:start], position)
        position = end
        if special["emoji"]:
            yield Word(emoji_name(special[0]), start, end)
        else:
            yield from _undo_mention(special)
    yield from _undo_prose(text[position:], position)


def _undo_mention(mention: regex.Match[str]) -> list[Word]:
    start, end = mention.span()
    whole = list(_undo_prose(mention[0], start))
    if len(whole) == 1:  # the @ is a letter
        return whole
    name_start = mention.start("name") if mention["name"] else start + 1
    name = list(_undo_prose(mention["name"] or "", name_start))
    if not shows_rude(name):
        name = [Word("user", name_start, end)]
    return [Word("@", start, name_start), *name]


def _undo_prose(text: str, offset: int) -> Iterator[Word]:
    """For text without links, mentions or emoji, which starts at `offset`."""
    words, index = split_words(text), 0
    while index < len(words):
        parts, last = _undo_several(text, words, index) or (_undo_one(text, words[index]), index)
        shift = offset + words[index].start
        for word, start, end in parts:
            yield Word(word, shift + start, shift + end)
        index = last + 1


def _undo_one(text: str, word: Word) -> list[Word]:
    """What a word stands for, with places that count from its start."""
    whole = Word(word.text, 0, word.end - word.start)
    if not word.text[0].isalnum():
        return [] if word.text in ("_", "\ufe0f") else [whole]
    if plain := word_behind(word.text):
        return [whole._replace(text=plain)]
    return unglued(word.text, is_tag=text.endswith("#", 0, word.start)) or [whole]


def _undo_several(text: str, words: list[Word], first: int) -> tuple[list[Word], int] | None:
    """The same where a disguise has symbols in it, and the last of the words that it takes."""
    if first + 1 == len(words):
        return None
    start = words[first].start
    found = masked_word(text, words, first) or _marked_inside(text, words, first)
    if found := found or _hyphenated(words[first : first + 3], first):
        return [Word(found[0], 0, words[found[1]].end - start)], found[1]
    if match := _MASKED_INSIDE.match(text, start, start + _LONGEST):
        last = first + len(match[2]) + 1
        parts = masked_among_others(match[1], len(match[2]), match[3])
        if parts and words[last].end == match.end():
            return parts, last
    return None


def _marked_inside(text: str, words: list[Word], first: int) -> tuple[str, int] | None:
    """A known word with emphasis on some of its letters, and the last of the words that it took."""
    start = words[first].start
    if not (match := _MARKED_INSIDE.match(text, start, start + _LONGEST)):
        return None
    word = match[1] + match[3] + match[4]
    if not is_known(word.lower()) or match[2] == "_":
        return None
    taken = range(first, min(first + 10, len(words)))
    return next(((word, last) for last in taken if words[last].end == match.end()), None)


def _hyphenated(words: list[Word], first: int) -> tuple[str, int] | None:
    """A common word that a hyphen breaks where nobody would write one."""
    if len(words) < 3 or words[1] != ("-", words[0].end, words[2].start):
        return None
    head, tail = words[0].text.lower(), words[2].text.lower()
    if head in _PREFIXES or (is_known(head) and is_known(tail)):
        return None
    whole = words[0].text + words[2].text
    return (whole, first + 2) if len(whole) > 4 and is_common(whole.lower()) else None

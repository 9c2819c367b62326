"""Reading a chunk: what stands between two spaces."""

import re
from collections.abc import Iterator

import regex

from datamodules.text.reading.emojis import EMOJI, emoji_name
from datamodules.text.reading.glued import unglued
from datamodules.text.reading.markup import rendered
from datamodules.text.reading.masks import masked_word
from datamodules.text.reading.spellings import respelt
from datamodules.text.reading.vocabulary import RUDE, is_known
from datamodules.text.words import Word, split_words

_SPECIAL = regex.compile(
    rf"(?P<emoji>{EMOJI})"
    r"|(?P<placeholder>(?i:[\[<{]user(?:name)?[\]>}]))"
    r"|(?<![\w@$*#%&])(?<!\w[!/])(?:@|/?u/)(?P<name>\w{1,50}+(?:[.-]\w{1,50}+){0,3}+)(?![$*])"
)
_ORDINARY = re.compile(
    r"""(["(“]?)((?!URL)[A-Za-z]{1,50}+|[0-9]{1,50}+)(?:(['’])(s|t|re|ve|ll|d|m))?([.,?!:;")”]*)"""
)
_MARKED_INSIDE = re.compile(r"([A-Za-z]*+)(\*{1,3}|_{1,2}|~~|\|\||`)([A-Za-z]++)\2([A-Za-z]*+)")


def ordinary_words(chunk: str) -> tuple[str, ...] | None:
    """Its words, if it is just one undisguised word with a sentence's marks, as most chunks are."""
    if not (match := _ORDINARY.fullmatch(chunk)):
        return None
    opening, word, apostrophe, ending, closing = match.groups("")
    if not is_known(word.lower()) and (word.endswith("URL") or respelt(word) or unglued(word)):
        return None
    return (*opening, word, *apostrophe, *ending.split(), *closing)


def read_chunk(chunk: str) -> list[Word]:
    text, starts, ends = rendered(chunk)
    return [Word(word, starts[start], ends[end - 1]) for word, start, end in _read_rendered(text)]


def _read_rendered(text: str) -> Iterator[Word]:
    position = 0
    for special in _SPECIAL.finditer(text):
        start, end = special.span()
        yield from _read_plain(text[position:start], position)
        position = end
        if special["emoji"]:
            yield Word(emoji_name(special[0]), start, end)
        else:
            yield from _read_mention(special)
    yield from _read_plain(text[position:], position)


def _read_mention(mention: regex.Match[str]) -> list[Word]:
    start, end = mention.span()
    whole = list(_read_plain(mention[0], start))
    if len(whole) == 1:  # the @ is a letter
        return whole
    name_start = mention.start("name") if mention["name"] else start + 1
    name = list(_read_plain(mention["name"] or "", name_start))
    is_rude = any(word.text.lower() in RUDE for word in name)
    return [Word("@", start, name_start), *(name if is_rude else [Word("user", name_start, end)])]


def _read_plain(text: str, offset: int) -> Iterator[Word]:
    """For text without links, mentions or emoji, which starts at `offset`."""
    words, index = split_words(text), 0
    while index < len(words):
        word, start, end = words[index]
        if found := masked_word(text, words, index) or _marked_inside(text, words, index):
            word, index = found
            yield Word(word, offset + start, offset + words[index].end)
        elif not word[0].isalnum():
            if word not in ("_", "\ufe0f"):
                yield Word(word, offset + start, offset + end)
        elif plain := respelt(word):
            yield Word(plain, offset + start, offset + end)
        else:
            parts = unglued(word, is_tag=text[start - 1 : start] == "#")
            for part in parts or [Word(word, 0, end - start)]:
                yield Word(part.text, offset + start + part.start, offset + start + part.end)
        index += 1


def _marked_inside(text: str, words: list[Word], first: int) -> tuple[str, int] | None:
    """A known word with emphasis on some of its letters, and the last of the words that it took."""
    start = words[first].start
    if not (match := _MARKED_INSIDE.match(text, start, start + 40)):
        return None
    word = match[1] + match[3] + match[4]
    if not is_known(word.lower()) or match[2] == "_":
        return None
    taken = range(first, min(first + 10, len(words)))
    return next(((word, last) for last in taken if words[last].end == match.end()), None)

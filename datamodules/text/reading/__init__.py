"""Reading a post as its writer meant it: without markup and links, and with disguises undone."""

from functools import lru_cache

from datamodules.text.reading.chunks import read_chunk
from datamodules.text.reading.markup import hide_markup
from datamodules.text.reading.spaced import broken_in_two, spelt_out
from datamodules.text.words import Word

_REMEMBERED_CHUNKS, _LONGEST_REMEMBERED = 2**16, 60


def read_words(text: str) -> list[Word]:
    """Like `split_words`, but each word's text is the one that was meant. It may hold spaces."""
    text = hide_markup(text)
    words, position = [], 0
    for chunk in text.replace("\n", " ").split(" "):
        read = _remembered(chunk) if len(chunk) <= _LONGEST_REMEMBERED else read_chunk(chunk)
        words += [Word(word, position + start, position + end) for word, start, end in read]
        position += len(chunk) + 1
    words = _overlaid(words, list(spelt_out(text)))
    return _overlaid(words, list(broken_in_two(text, words)))


_remembered = lru_cache(_REMEMBERED_CHUNKS)(read_chunk)


def _overlaid(words: list[Word], joined: list[Word]) -> list[Word]:
    """Each joined word takes the place of those that it covers, unless it would cut one."""
    if not joined:
        return words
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

"""A post's words as its writer meant them: without markup and links, and with disguises undone.

A post is cut at its spaces into chunks. Each chunk is undone once, and then remembered.
"""

from functools import lru_cache
from itertools import accumulate, chain, compress

from datamodules.text.words import Located, Word
from zoo.text.disguises.chunks import ordinary_words, undo_chunk
from zoo.text.disguises.spaced import joined_up, may_need_joining, sign_of
from zoo.text.markup import hide_markup

_REMEMBERED_CHUNKS, _LONGEST_REMEMBERED = 2**16, 60

_Chunk = tuple[tuple[str, ...], tuple[int, ...], str]
"""A chunk's words, in a form that joins with others' without a loop over the words.

It holds their texts, or one empty text if there are none; for each text, how many characters stand
before it, in it and after it; and the chunk's `sign_of`.
"""


def plain_words(text: str) -> list[Word]:
    """Like `split_words`, but each word's text is the one that was meant. It may hold spaces."""
    return list(map(Word, *locate_plain_words(text)))


def locate_plain_words(text: str) -> Located:
    """The texts, starts and ends of `plain_words`, found sooner."""
    text = hide_markup(text)
    chunks = text.replace("\n", " ").split(" ")
    try:
        undone = list(map(_remembered, chunks))
    except _TooLong:
        undone = [_remembered(x) if len(x) <= _LONGEST_REMEMBERED else _undone(x) for x in chunks]
    by_chunk, steps, signs = zip(*undone, strict=True)
    texts, edges = list(chain.from_iterable(by_chunk)), list(accumulate(chain.from_iterable(steps)))
    starts, ends = edges[::3], edges[1::3]
    if not all(texts):
        starts, ends = list(compress(starts, texts)), list(compress(ends, texts))
        texts = list(filter(None, texts))
    if may_need_joining("".join(signs)):
        return joined_up(text, (texts, starts, ends))
    return texts, starts, ends


class _TooLong(Exception):
    """Keeps a chunk out of the cache, without the cost of measuring every chunk."""


def forget_chunks() -> None:
    """Empty the cache, so that a benchmark times text that is new."""
    _remembered.cache_clear()


@lru_cache(_REMEMBERED_CHUNKS)
def _remembered(chunk: str) -> _Chunk:
    if len(chunk) > _LONGEST_REMEMBERED:
        raise _TooLong
    return _undone(chunk)


def _undone(chunk: str) -> _Chunk:
    if texts := ordinary_words(chunk):
        sign = sign_of(chunk, texts, is_ordinary=True)
        if len(texts) == 1:
            return texts, (0, len(chunk), 1), sign
        steps = [0] * (3 * len(texts))
        steps[1::3], position = map(len, texts), len(chunk)
    else:
        words, steps, position = undo_chunk(chunk) or [Word("", 0, 0)], [], 0
        texts = tuple(word.text for word in words)
        sign = sign_of(chunk, texts, is_ordinary=False)
        for _, start, end in words:
            steps += [start - position, end - start, 0]
            position = end
    steps[-1] = len(chunk) - position + 1  # with the space
    return texts, tuple(steps), sign

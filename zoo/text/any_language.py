"""A post's words in any language. Spelling is left alone, since only English has a dictionary."""

from collections.abc import Iterator

import regex

from datamodules.text.words import Located, Word
from zoo.text.disguises import plain_words
from zoo.text.letters import plain_form

_UNSPACED = r"\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
UNSPACED = regex.compile(rf"[{_UNSPACED}]")
"""A letter of a script that puts no spaces between its words."""

_PIECE = regex.compile(
    rf"[\p{{Katakana}}ー]{{1,8}}\p{{M}}*|\p{{Hiragana}}{{1,2}}\p{{M}}*|[{_UNSPACED}]\p{{M}}*"
    rf"|[^{_UNSPACED}]+"
)
_IN_ONE_SCRIPT = regex.compile(r"[\p{Latin}\p{M}]+|[[\p{L}\p{M}]--\p{Latin}]+", regex.V1)
_STRETCHED = regex.compile(r"(.)\1\1")


def locate_words_in_any_language(text: str) -> Located:
    """As `plain_words`, but a word of plain letters stays as it is written.

    Masks, digits, spacing, stretching and mixed scripts are still undone. Scripts without spaces
    are cut into pieces of a few characters, so that a span need not cover a whole sentence.
    """
    words = [x for run in _touching(plain_words(text)) for x in _as_written(run, text)]
    words = [piece for word in words for piece in _pieces(word, text)]
    return [x.text for x in words], [x.start for x in words], [x.end for x in words]


def _touching(words: list[Word]) -> Iterator[list[Word]]:
    """Runs of words that were written as one."""
    run: list[Word] = []
    for word in words:
        if run and (run[-1].end < word.start or not (run[-1].text[0] + word.text[0]).isalpha()):
            yield run
            run = []
        run.append(word)
    if run:
        yield run


def _as_written(run: list[Word], text: str) -> list[Word]:
    start, end = run[0].start, run[-1].end
    written = text[start:end]
    is_undone = len(run) > 1 or run[0].text != written
    is_undone &= not text.endswith("@", 0, start)  # a name reads as "user"
    if is_undone and _IN_ONE_SCRIPT.fullmatch(written) and not _STRETCHED.search(written):
        return [Word("".join(map(plain_form, written)), start, end)]
    return run


def _pieces(word: Word, text: str) -> Iterator[Word]:
    if not UNSPACED.search(word.text):
        yield word
        return
    for piece in _PIECE.finditer(text, word.start, word.end):
        if shown := "".join(filter(str.isprintable, piece[0])):
            yield Word(shown, *piece.span())

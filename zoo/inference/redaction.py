"""Masking flagged words, so that the rest of a post still works."""

from collections.abc import Sequence

import regex

from datamodules.text.spans import Range
from zoo.text.links import without_links
from zoo.text.markup import hide_markup

_STAR, _STAR_FOR_MARKDOWN = "*", "\N{ASTERISK OPERATOR}"
_LETTERS = r"[\p{L}\p{N}\p{M}\p{Cf}$]++"
_WHOLE_WORD = regex.compile(rf"{_LETTERS}(?:[*@!#%]++{_LETTERS})*+")  # as in f*ck, sh!t and a$$
# It matches no letter, digit or emoji, so it can never keep a flagged word.
_LAYOUT = regex.compile(
    r"""
      (?:^|[\r\n]++[ \t]*+)(?:(?:[-+*>]|\#++)[ ])*+  # a line break, and a list's or quote's mark
    | [\[\]()`|]
    | (?<![\p{L}\p{N}*_~])[*_~]++(?=\w)              # emphasis that opens
    | (?<=[^\W_])[*_~]++(?![\p{L}\p{N}])             # emphasis that closes
    """,
    regex.VERBOSE,
)
_EMPHASIS = regex.compile(r"(?<![\w*])\*++\w")
_HIDDEN = regex.compile(rb"\x01+")


def redact(text: str, spans: Sequence[Range], mask: str | None) -> str:
    """Mask the spans, and the rest of each word that they touch. The length stays the same."""
    if not spans:
        return text
    marked = _marked(text, spans)
    words = (word.span() for word in _WHOLE_WORD.finditer(without_links(hide_markup(text))))
    return mask_spans(text, [*spans, *(x for x in words if any(marked[slice(*x)]))], mask)


def mask_spans(text: str, spans: Sequence[Range], mask: str | None) -> str:
    """Mask just the spans, apart from the marks that lay the text out."""
    hidden = _marked(text, spans)
    for kept in _LAYOUT.finditer(text):
        hidden[slice(*kept.span())] = bytes(len(kept[0]))
    for start, end in spans:
        if not any(hidden[start:end]):  # the marks themselves were flagged
            hidden[start:end] = b"\1" * (end - start)
    mask = mask or (_STAR_FOR_MARKDOWN if _EMPHASIS.search(text) else _STAR)
    parts, position = [], 0
    for run in _HIDDEN.finditer(hidden):
        parts += [text[position : run.start()], mask * (run.end() - run.start())]
        position = run.end()
    return "".join([*parts, text[position:]])


def _marked(text: str, spans: Sequence[Range]) -> bytearray:
    """A 1 for each character of a span, and a 0 for any other."""
    marked = bytearray(len(text))
    for start, end in spans:
        marked[start:end] = b"\1" * (end - start)
    return marked

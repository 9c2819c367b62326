"""Masking flagged words, so that the rest of a post still works."""

from collections.abc import Iterable

import regex

from datamodules.text.reading import read_words
from datamodules.text.spans import Range

_STAR, _STAR_FOR_MARKDOWN = "*", "\N{ASTERISK OPERATOR}"
_LETTERS = r"[\p{L}\p{N}\p{M}\p{Cf}$]++"
_WHOLE_WORD = regex.compile(rf"{_LETTERS}(?:[*@!#%]++{_LETTERS})*+")  # as in f*ck, sh!t and a$$
_KEPT = regex.compile(
    r"""
      \b(?:https?://|www\.)[^\s<>]++                  # a link
    | \]\([^\s()]*+\)                                 # a Markdown link's target
    | (?<![\w.+-])[\w.+-]++@[\w-]++\.[\w.-]++         # an email address
    | (?<!\w)(?:@|/?[ur]/)\w[\w.-]*+(?:@[\w.-]++)?    # a mention
    | [\r\n]++[ \t]*+(?:(?:[-+*>]|\#++|\d++\.)[ ])*+  # a line break, and a list's or quote's mark
    | ^(?:(?:[-+*>]|\#++|\d++\.)[ ])++                # those marks on the first line
    | [\[\]`|]
    | (?<![\p{L}\p{N}*_~])[*_~]++(?=\w)               # emphasis that opens
    | (?<=\w)[*_~]++(?![\p{L}\p{N}])                  # emphasis that closes
    """,
    regex.VERBOSE | regex.IGNORECASE,
)
_EMPHASIS = regex.compile(r"(?<![\w*])\*++\w")
_HIDDEN = regex.compile(rb"\x01+")


def redact(text: str, spans: Iterable[Range], mask: str | None) -> str:
    """The result is as long as the text, so offsets hold in both."""
    hidden = bytearray(len(text))
    for start, end in spans:
        hidden[start:end] = b"\1" * (end - start)
    if not any(hidden):
        return text
    for word in _WHOLE_WORD.finditer(text):
        if any(hidden[slice(*word.span())]):
            hidden[slice(*word.span())] = b"\1" * len(word[0])
    for kept in _KEPT.finditer(text):
        if kept[0][0] == "@" and len(read_words(kept[0])) == 1:  # "@ss" mentions nobody
            continue
        hidden[slice(*kept.span())] = bytes(len(kept[0]))
    mask = mask or (_STAR_FOR_MARKDOWN if _EMPHASIS.search(text) else _STAR)
    parts, position = [], 0
    for run in _HIDDEN.finditer(hidden):
        parts += [text[position : run.start()], mask * (run.end() - run.start())]
        position = run.end()
    return "".join([*parts, text[position:]])

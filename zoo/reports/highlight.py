"""Users' text for a terminal."""

from collections.abc import Iterable

import regex

from datamodules.spans import Range

_CONTROL = regex.compile(r"(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}]")


def printable(text: str) -> str:
    """Spell out the characters that could steer a terminal. Line breaks stay."""
    return _CONTROL.sub(lambda match: match[0].encode("unicode_escape").decode(), text)


def highlight(text: str, spans: Iterable[Range], colour: bool) -> str:
    """Put spans in brackets, so that they show without colour too."""
    opening, closing = ("\x1b[1;31m[", "]\x1b[0m") if colour else ("[", "]")
    parts, position = [], 0
    for start, end in spans:
        parts += [printable(text[position:start]), opening, printable(text[start:end]), closing]
        position = end
    return "".join([*parts, printable(text[position:])])


def one_line(text: str) -> str:
    return printable(text).replace("\n", "\\n")

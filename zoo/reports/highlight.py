"""Users' text for a terminal."""

from collections.abc import Iterable

import regex

from datamodules.text.spans import Range

_CONTROL = regex.compile(r"(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}]")
_CONTROL_BUT_LAYOUT = regex.compile(rf"(?!\t|\r\n){_CONTROL.pattern}")


def printable(text: str) -> str:
    """Spell out the characters that could steer a terminal. Line breaks stay."""
    return _CONTROL.sub(_spelled, text)


def with_layout(text: str) -> str:
    """The same, but tabs and CRLF stay too."""
    return _CONTROL_BUT_LAYOUT.sub(_spelled, text)


def _spelled(match: regex.Match[str]) -> str:
    return match[0].encode("unicode_escape").decode()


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

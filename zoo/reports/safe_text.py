"""Users' text in Markdown, LaTeX and spreadsheets, where it must stay text."""

import re
import unicodedata

from zoo.reports.highlight import one_line, with_layout

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$!#@:]|(?<![^\W_])_|_(?![^\W_])")
_FORMULA = re.compile(r"[\t\r\n]|\s*+[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"-[0-9]++(?:[.,][0-9]++)?")
_LATEX = {character: f"\\{character}" for character in "#$%&_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    "`": r"\textasciigrave{}",
    '"': r"\texttt{\char34}",
    "±": r"$\pm$",
    "–": "--",
    "ß": r"\ss{}",
    "æ": r"\ae{}",
    "ø": r"\o{}",
    "ł": r"\l{}",
    "ı": r"\i{}",
}
_LATEX_ACCENTS = dict(
    zip(
        "\u0300\u0301\u0302\u0303\u0304\u0306\u0307\u0308\u030a\u030c\u0323\u0327",
        "`'^~=u.\"rvdc",
        strict=True,
    )
)


def markdown_cell(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def spreadsheet_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    runs = _FORMULA.match(text) and not _NUMBER.fullmatch(text)
    return "'" * bool(runs) + with_layout(text)


def latex_text(text: str) -> str:
    """Plain ASCII that any LaTeX sets. A letter that its usual fonts lack is spelt as U+4E2D."""
    pieces = re.split(r"(?<=-)(?=-)", unicodedata.normalize("NFC", one_line(text)))
    return "{}".join("".join(map(_latex_character, piece)) for piece in pieces)  # -- is no dash


def _latex_character(character: str) -> str:
    if character in _LATEX or character.isascii():
        return _LATEX.get(character, character)
    letter, *accents = list(unicodedata.normalize("NFD", character))
    if not (letter.isascii() and letter.isalpha() and set(accents) <= _LATEX_ACCENTS.keys()):
        return f"(U+{ord(character):04X})"
    for accent in accents:
        letter = f"\\{_LATEX_ACCENTS[accent]}{{{letter}}}"
    return letter

"""Users' text in Markdown and spreadsheets, where it must stay text."""

import re

from zoo.reports.highlight import one_line, with_layout

_MARKUP = re.compile(r"[\\`*\[\]<>|&~$!#@:]|(?<![^\W_])_|_(?![^\W_])")
_FORMULA = re.compile(r"[\t\r\n]|\s*+[=+\-@＝＋－＠]")
_NUMBER = re.compile(r"-[0-9]++(?:[.,][0-9]++)?")


def markdown_cell(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def spreadsheet_cell(text: str) -> str:
    """A spreadsheet would run text that starts like a formula."""
    runs = _FORMULA.match(text) and not _NUMBER.fullmatch(text)
    return "'" * bool(runs) + with_layout(text)

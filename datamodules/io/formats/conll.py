"""CoNLL: a token and its tag on each line, and an empty line after each post."""

import re
from collections.abc import Iterator
from itertools import chain

from datamodules.io.formats.objects import object_row
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import TextFile, split_lines

SUFFIXES = (".conll", ".conll2003", ".bio", ".iob", ".iob2")
TAG = re.compile(r"O|(?P<position>[BIESLU])(?:[-_](?P<kind>.+))?")
_SNIFFED_LINES = 50


def looks_like_conll(head: str) -> bool:
    lines = [line for line in split_lines(head)[:_SNIFFED_LINES] if line.strip()]
    tags = [_tag(_cells(line)) for line in lines if not _is_comment(line)]
    return len(tags) > 1 and all(tags) and "O" in tags


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    post: list[list[str]] = []
    first_line = 0
    for number, line in enumerate(chain(file, [""]), 1):
        if not line.strip() or line.startswith("-DOCSTART-"):
            if post:
                yield object_row(file, first_line, _record(post, wanted), wanted)
            post = []
        elif not _is_comment(line):
            if not _tag(cells := _cells(line)):
                problem = f"expected a token and a tag such as O or B-TOX, found {line[:40]!r}"
                raise file.error(number, problem)
            first_line = first_line if post else number
            post.append(cells)


def _record(post: list[list[str]], wanted: Wanted) -> dict[str, object]:
    numbered = all(len(cells) > 2 and cells[0] == str(n) for n, cells in enumerate(post, 1))
    tokens = [cells[1 if numbered else 0] for cells in post]
    text_column = wanted.columns.get("text", ["text"])[0]
    return {text_column: " ".join(tokens), "tokens": tokens, "tags": [x[-1] for x in post]}


def _cells(line: str) -> list[str]:
    line = line.strip(" \t\r\n")
    return [cell.strip(" ") for cell in line.split("\t" if "\t" in line else " ") if cell]


def _tag(cells: list[str]) -> str | None:
    return cells[-1] if len(cells) > 1 and TAG.fullmatch(cells[-1]) else None


def _is_comment(line: str) -> bool:
    """A hash may be a token, too."""
    return line.startswith("# ") and (" = " in line or not _tag(_cells(line)))

"""CoNLL: a token and its tag on each line, and an empty line after each post."""

import re
from collections.abc import Iterator
from itertools import groupby

from datamodules.io.formats.objects import object_row
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import TextFile, split_lines

TAG = re.compile(r"O|(?P<position>[BIESLU])(?:[-_](?P<kind>.+))?")
_SNIFFED_LINES = 50


def recognises(head: str, wanted: Wanted) -> bool:
    lines = [_cells(x) for x in split_lines(head)[:_SNIFFED_LINES] if _has_token(x)]
    return len(lines) > 1 and all(map(_is_tagged, lines)) and any(x[-1] == "O" for x in lines)


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    # Any word may be a tag, if its line is as wide as one that is tagged O.
    widths = {len(x) for x in map(_cells, split_lines(file.head)) if x[1:] and x[-1] == "O"}
    for _, lines in groupby(enumerate(file, 1), lambda numbered: bool(numbered[1].strip())):
        post = {number: _cells(line) for number, line in lines if _has_token(line)}
        for number, cells in post.items():
            if not (len(cells) in widths or (cells[1:] and TAG.fullmatch(cells[-1]))):
                found = " ".join(cells)[:40]
                raise file.error(number, f"expected a token and a tag such as O, found {found!r}")
        if table := list(post.values()):
            is_numbered = all(len(x) > 2 and x[0] == str(n) for n, x in enumerate(table, 1))
            tokens, tags = [x[1 if is_numbered else 0] for x in table], [x[-1] for x in table]
            text = {wanted.columns.get("text", ["text"])[0]: " ".join(tokens)}
            yield object_row(file, min(post), text | {"tokens": tokens, "tags": tags}, wanted)


def _cells(line: str) -> list[str]:
    line = line.strip(" \t\r\n")
    return [cell.strip(" ") for cell in line.split("\t" if "\t" in line else " ") if cell]


def _is_tagged(cells: list[str]) -> bool:
    return len(cells) > 1 and bool(cells[-1].isupper() or TAG.fullmatch(cells[-1]))


def _has_token(line: str) -> bool:
    """False for an empty line and a comment. A hash may be a token, too."""
    is_comment = line.startswith("# ") and (" = " in line or not _is_tagged(_cells(line)))
    return bool(line.strip()) and not is_comment and not line.startswith("-DOCSTART-")

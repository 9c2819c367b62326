"""Labels on disk, in OffensEval's format: `id,LABEL`, with no header."""

import csv
import io
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TypeVar

from datamodules.errors import InputError
from datamodules.io.formats.delimited import candidates, read_records
from datamodules.io.formats.headers import Candidate
from datamodules.io.label_cells import LABEL_HEADERS
from datamodules.io.rows import TEXT_HEADERS, normal_name
from datamodules.io.textfiles import TextFile, split_lines

T = TypeVar("T")
_HEADERS = (*LABEL_HEADERS, "prediction")


def read_labels(
    path: str | Path, parse: Callable[[str], T], encoding: str | None = None
) -> dict[str, T]:
    """Each id's label. A header may come first. `parse` raises ValueError for a bad one."""
    file = TextFile(path, encoding)
    labels: dict[str, T] = {}
    start = _start(file) or Candidate(1, 1, ["", ""], ",")
    header_line = start.last_line if _is_header(start) else 0
    for line, cells in read_records(file, start.delimiter, header_line, spaced=True):
        if len(cells) < 2 or not cells[0].strip() or any(map(str.strip, cells[2:])):
            raise file.error(line, "expected an id and its label, as in 15923,OFF")
        if (name := cells[0].strip()) in labels:
            raise file.error(line, f"the id {name!r} is repeated")
        try:
            labels[name] = parse(cells[1].strip())
        except ValueError as error:
            raise file.error(line, error) from error
    if not labels:
        raise InputError(f"{file.path} holds no labels")
    return labels


def is_labels_file(path: str | Path, encoding: str | None = None, strict: bool = False) -> bool:
    """Whether it has a header of id and label, or starts with two cells that hold no list.

    `strict` also rules out a table of texts and labels, whose header has two cells too.
    """
    file = TextFile(path, encoding)
    if not file.is_text or not (start := _start(file)):
        return False
    is_table = strict and any(normal_name(x) in (*_HEADERS, *TEXT_HEADERS) for x in start.cells)
    return _is_header(start) or not (is_table or any("[" in x or "{" in x for x in start.cells))


def format_labels(labels: Mapping[str, str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(labels.items())
    return text.getvalue()


def _start(file: TextFile) -> Candidate | None:
    """A header of just an id and a label, or else a first line of two cells."""
    lines = candidates(split_lines(file.head))
    pairs = [x for x in lines if len(x.cells) > 1 and not "".join(x.cells[2:]).strip()]
    on_top = [x for x in pairs if x.line == lines[0].line]
    return next(iter([*filter(_is_header, pairs), *on_top]), None)


def _is_header(pair: Candidate) -> bool:
    return normal_name(pair.cells[0]) == "id" and normal_name(pair.cells[1]) in _HEADERS

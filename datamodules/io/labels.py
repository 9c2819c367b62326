"""Labels on disk, in OffensEval's format: `id,LABEL`, with no header."""

import csv
import io
from collections.abc import Callable, Iterator, Mapping
from pathlib import Path
from typing import TypeVar

from datamodules.errors import InputError
from datamodules.io.rows import TEXT_HEADERS
from datamodules.io.tables import read_records
from datamodules.io.textfiles import TextFile

T = TypeVar("T")

_HEADERS = ("label", "subtask_a", "offensive", "prediction")
_DELIMITERS = ",\t;|"
_FIRST_ROW_WITHIN_LINES = 20


def read_labels(
    path: str | Path, parse: Callable[[str], T], encoding: str | None = None
) -> dict[str, T]:
    """Each id's label. A header may come first. `parse` raises ValueError for a bad one."""
    file = TextFile(path, encoding)
    labels: dict[str, T] = {}
    for line, cells in _rows(file):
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
    if not file.is_text:
        return False
    _, first = next(file.numbered(), (0, ""))
    pairs = [cells for x in _DELIMITERS if len(cells := _cells(first, x)) == 2]
    is_header = strict and any(name in (*_HEADERS, *TEXT_HEADERS) for x in pairs for name in x)
    return _find_header(file) is not None or bool(
        pairs and not is_header and "[" not in first and "{" not in first
    )


def format_labels(labels: Mapping[str, str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(labels.items())
    return text.getvalue()


def _rows(file: TextFile) -> Iterator[tuple[int, list[str]]]:
    if header := _find_header(file):
        return read_records(file, header[1], after_line=header[0], spaced=True)
    _, first = next(file.numbered(), (0, ""))
    delimiter = next((d for d in _DELIMITERS if len(_cells(first, d)) == 2), ",")
    return read_records(file, delimiter, spaced=True)


def _find_header(file: TextFile) -> tuple[int, str] | None:
    """The line and delimiter of a header that names an id and a label, and nothing else."""
    for number, line in file.numbered():
        if number > _FIRST_ROW_WITHIN_LINES:
            break
        for delimiter in _DELIMITERS:
            cells = _cells(line, delimiter)
            if len(cells) == 2 and cells[0] == "id" and cells[1] in _HEADERS:
                return number, delimiter
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:1000].rstrip(delimiter)], delimiter=delimiter), [])
    return [cell.strip(' "').lower() for cell in cells]

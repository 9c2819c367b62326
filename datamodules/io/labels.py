"""Labels on disk, in OffensEval's format: `id,LABEL`, with no header."""

import csv
import io
from collections.abc import Callable, Mapping
from itertools import islice
from pathlib import Path
from typing import TypeVar

from datamodules.errors import InputError
from datamodules.io.formats.delimited import DELIMITERS, read_records
from datamodules.io.formats.headers import HEADER_WITHIN_LINES
from datamodules.io.label_cells import LABEL_HEADERS
from datamodules.io.rows import TEXT_HEADERS, normal_name
from datamodules.io.textfiles import TextFile

T = TypeVar("T")
_HEADERS = (*LABEL_HEADERS, "prediction")


def read_labels(
    path: str | Path, parse: Callable[[str], T], encoding: str | None = None
) -> dict[str, T]:
    """Each id's label. A header may come first. `parse` raises ValueError for a bad one."""
    file = TextFile(path, encoding)
    labels: dict[str, T] = {}
    _, first = next(file.numbered(), (0, ""))
    header_line, delimiter = _find_header(file) or (0, next(iter(_pairs(first)), ","))
    for line, cells in read_records(file, delimiter, header_line, spaced=True):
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
    names = {name for cells in _pairs(first).values() for name in cells}
    is_header = strict and not names.isdisjoint([*_HEADERS, *TEXT_HEADERS])
    is_row = bool(names) and not is_header and "[" not in first and "{" not in first
    return is_row or _find_header(file) is not None


def format_labels(labels: Mapping[str, str]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(labels.items())
    return text.getvalue()


def _find_header(file: TextFile) -> tuple[int, str] | None:
    """The line and delimiter of a header that names an id and a label, and nothing else."""
    for number, line in islice(file.numbered(), HEADER_WITHIN_LINES):
        for delimiter, (first, second) in _pairs(line).items():
            if first == "id" and second in _HEADERS:
                return number, delimiter
    return None


def _pairs(line: str) -> dict[str, list[str]]:
    """The line's cells, for each delimiter that splits it in two."""
    split = {x: next(csv.reader([line[:1000].rstrip(x)], delimiter=x), []) for x in DELIMITERS}
    return {x: list(map(normal_name, cells)) for x, cells in split.items() if len(cells) == 2}

"""Labels on disk, in OffensEval's format: `id,LABEL`, with no header."""

import csv
import io
from collections.abc import Iterator, Mapping
from pathlib import Path

from datamodules.errors import InputError
from datamodules.io.tables import read_records
from datamodules.io.textfiles import TextFile

LABELS_FILE = "labels-pred.csv"
LABEL_NAMES = ("NOT", "OFF")
LABEL_HEADERS = ("label", "subtask_a", "offensive")
_LABELS = {"off": True, "not": False, "1": True, "0": False, "true": True, "false": False}
_DELIMITERS = ",\t;|"
_FIRST_ROW_WITHIN_LINES = 20


def parse_label(cell: str) -> bool:
    label = _LABELS.get(cell.strip().lower())
    if label is None:
        raise ValueError(f"unknown label {cell[:40]!r}; use OFF and NOT, or 1 and 0")
    return label


def read_labels(path: str | Path) -> dict[str, bool]:
    """Whether each id is offensive, from a file or a run folder. A header may come first."""
    file = TextFile(Path(path, LABELS_FILE) if Path(path).is_dir() else path)
    labels: dict[str, bool] = {}
    for line, cells in _rows(file):
        if len(cells) < 2 or not cells[0].strip() or any(map(str.strip, cells[2:])):
            raise file.error(line, "expected an id and its label, as in 15923,OFF")
        if (name := cells[0].strip()) in labels:
            raise file.error(line, f"the id {name!r} is repeated")
        try:
            labels[name] = parse_label(cells[1])
        except ValueError as error:
            raise file.error(line, error) from error
    if not labels:
        raise InputError(f"{file.path} holds no labels")
    return labels


def is_labels_file(path: str | Path) -> bool:
    file = TextFile(path)
    _, first = next(file.numbered(), (0, ""))
    return _find_header(file) is not None or any(
        len(cells := _cells(first, delimiter)) == 2 and cells[1] in _LABELS
        for delimiter in _DELIMITERS
    )


def format_labels(labels: Mapping[str, bool]) -> str:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        (name, LABEL_NAMES[offensive]) for name, offensive in labels.items()
    )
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
            if len(cells) == 2 and cells[0] == "id" and cells[1] in (*LABEL_HEADERS, "prediction"):
                return number, delimiter
    return None


def _cells(line: str, delimiter: str) -> list[str]:
    cells = next(csv.reader([line[:1000].rstrip(delimiter)], delimiter=delimiter), [])
    return [cell.strip(' "').lower() for cell in cells]

"""The one reader of CSV, TSV and JSON Lines tables. It streams."""

import csv
import json
import logging
import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from datamodules.errors import InputError
from datamodules.io.textfiles import Source, TextFile

log = logging.getLogger(__name__)

Columns = Mapping[str, Sequence[str]]
"""For each field, the headers that it may have, best first."""

TEXT_HEADERS = ("text", "comment_text", "tweet", "comment", "post", "sentence")
_DELIMITERS = ",\t;|"
_HEADER_WITHIN_LINES = 20
_MAX_CELL = 50_000_000
_OPEN_CELL = re.compile(r'"(?:[^"]++|"")*+')
_QUOTED_CELL = re.compile(_OPEN_CELL.pattern + '"')


class MissingColumnError(InputError):
    """A table has no column under any of the names that a field may have."""


@dataclass(frozen=True, slots=True)
class Row:
    """`cells` are the fields that were asked for. They stand at `places` of the whole record.

    `verbatim` says that the format escapes line breaks, so no editor can have changed them.
    """

    file: Source
    line: int
    cells: dict[str, str]
    places: Mapping[str, int]
    header: Sequence[str]
    record: Sequence[Any]
    verbatim: bool = False

    def __getitem__(self, field: str) -> str:
        return self.cells[field]

    def error(self, problem: object) -> InputError:
        return self.file.error(self.line, problem)

    def integer(self, field: str) -> int:
        try:
            return int(self[field])
        except ValueError:
            raise self.error(f"{field} {self[field][:40]!r} is no whole number") from None


def read_table(
    path: str | Path | TextFile,
    columns: Columns,
    optional: Collection[str] = (),
    broken_lines: Collection[int] = (),
) -> Iterator[Row]:
    file = path if isinstance(path, TextFile) else TextFile(path)
    _, first = next(file.numbered(), (0, ""))
    if not first:
        raise InputError(f"{file.path} is empty")
    if re.match(r'\s*\[\s*(?:[{"]|$)', first):
        raise InputError(f"{file.path} is a JSON array; write one object a line")
    is_json = first.lstrip().startswith("{") or file.path.suffix.lower() in (".jsonl", ".ndjson")
    if is_json:
        return _json_rows(file, columns, optional)
    return _delimited_rows(file, columns, optional, broken_lines)


def has_columns(path: str | Path, columns: Columns) -> bool:
    """Whether a table's header, or its first object, names all of these."""
    file = TextFile(path)
    _, first = next(file.numbered(), (0, ""))
    try:
        if first.lstrip().startswith("{"):
            next(_json_rows(file, columns, ()))
        else:
            _find_header(file, columns, ())
    except (InputError, StopIteration):
        return False
    return True


def read_records(
    file: TextFile, delimiter: str, after_line: int = 0, quoted: bool = True, spaced: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each record that is not empty, with the line it starts on."""
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))
    quoting: Any = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    lines = islice(file, after_line, None)
    reader = csv.reader(
        lines, delimiter=delimiter, quoting=quoting, skipinitialspace=spaced, strict=True
    )
    line = after_line + 1
    try:
        for cells in reader:
            if any(cell.strip() for cell in cells):
                yield line, cells
            line = after_line + reader.line_num + 1
    except csv.Error as error:
        problem = f'{error}; close each quoted cell, and write a quote inside one as ""'
        raise file.error(line, problem) from error


def _delimited_rows(
    file: TextFile, columns: Columns, optional: Collection[str], broken_lines: Collection[int]
) -> Iterator[Row]:
    header_line, delimiter, header = _find_header(file, columns, optional)
    places = _match_columns(file, header_line, header, columns)
    while not header[-1].strip():
        header.pop()
    quoted = delimiter != "\t" or _tabs_are_quoted(file, header_line, len(header))
    spaced = _is_spaced(file, delimiter, header_line)
    for line, cells in read_records(file, delimiter, header_line, quoted, spaced):
        if len(cells) < len(header) and line in broken_lines:
            log.warning("%s, line %d is skipped: it is malformed as published", file.path, line)
            continue
        if len(cells) < len(header) or any(cell.strip() for cell in cells[len(header) :]):
            raise file.error(
                line,
                f"{len(cells)} cells under a header of {len(header)}; "
                f"a cell that holds {delimiter!r} or a line break needs quotation marks",
            )
        if cells[: len(header)] == header:
            raise file.error(line, "the header is repeated; remove this line")
        yield Row(
            file,
            line,
            {field: cells[place] for field, place in places.items()},
            places,
            header,
            cells,
        )


def _find_header(
    file: TextFile, columns: Columns, optional: Collection[str]
) -> tuple[int, str, list[str]]:
    """The first line that names every required column. Lines above it are a title."""
    required = {field: columns[field] for field in columns if field not in optional}
    above = dict.fromkeys(_DELIMITERS, 0)
    for number, line in islice(file.numbered(), _HEADER_WITHIN_LINES):
        for delimiter, header in _readings(line):
            names, filled = set(map(normal_name, header)), sum(map(bool, header))
            # One name proves little: under a line that is as wide, it may be a cell of a row.
            in_a_row = len(required) == 1 and above[delimiter] >= max(filled, 2)
            if not in_a_row and all(names.intersection(x) for x in required.values()):
                if above[delimiter] and len(required) == 1:
                    log.warning(
                        "%s: what stands above line %d is taken for a title", file.path, number
                    )
                return number, delimiter, header
            above[delimiter] = max(above[delimiter], filled)
    wanted = " and ".join(f"{field} ({'/'.join(names)})" for field, names in required.items())
    first = next(file.numbered())[1]
    raise MissingColumnError(
        f"{file.path} has no header that names {wanted}; it starts {first[:100]!r}"
    )


def _readings(line: str) -> list[tuple[str, list[str]]]:
    """A line's cells under each delimiter, the reading with the most cells first."""
    readings = [(d, next(csv.reader([line[:100_000]], delimiter=d), [])) for d in _DELIMITERS]
    return sorted(readings, key=lambda reading: -len(reading[1]))


def looks_like_header(line: str, names: Collection[str]) -> bool:
    """Whether a line has several cells, one of these among them, and is no sentence with commas."""
    _, cells = _readings(line.rstrip("\r\n"))[0]
    found = set(map(normal_name, cells))
    prose = "id" not in found and any(cell.startswith(" ") for cell in cells)
    return len(cells) > 1 and not found.isdisjoint(names) and not prose


def _match_columns(
    file: Source, line: int, header: Sequence[str], columns: Columns
) -> dict[str, int]:
    names = [normal_name(name) for name in header]
    places = {}
    for field, headers in columns.items():
        if found := next((name for name in headers if name in names), None):
            if names.count(found) > 1:
                raise file.error(line, f"two columns are named {found!r}; rename one")
            places[field] = names.index(found)
    return places


def normal_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().strip('"').lower())


def _is_spaced(file: TextFile, delimiter: str, header_line: int) -> bool:
    """Whether a space follows each delimiter, as in typed files. It is then no part of a post."""
    lines = islice((line for number, line in file.numbered() if number >= header_line), 2)
    unquoted = (re.sub('"[^"]*"?', "", line) for line in lines)
    return all(0 < line.count(delimiter) == line.count(f"{delimiter} ") for line in unquoted)


def _tabs_are_quoted(file: TextFile, header_line: int, width: int) -> bool:
    """Some tab-separated files use CSV quoting; in others a quotation mark is only text.

    Marks are text if one of them is not as CSV writes it while each line is a whole row. A line
    that is no whole row comes from a quoted tab or line break, unless such a mark came earlier.
    """
    bare_mark = open_cell = False
    for _, cells in read_records(file, "\t", header_line, quoted=False):
        if len(cells) < width or any(cells[width:]):
            return not bare_mark
        odd = [cell for cell in cells if '"' in cell and not _QUOTED_CELL.fullmatch(cell)]
        bare_mark |= open_cell or any(not _OPEN_CELL.fullmatch(cell) for cell in odd)
        open_cell = bool(odd)
    return not (bare_mark or open_cell)


def _json_rows(file: TextFile, columns: Columns, optional: Collection[str]) -> Iterator[Row]:
    return (json_row(file, line, content, columns, optional) for line, content in file.numbered())


def json_row(
    file: Source, line: int, content: str, columns: Columns, optional: Collection[str]
) -> Row:
    try:
        record = json.loads(content)
    except (ValueError, RecursionError) as error:
        raise file.error(line, f"not JSON ({error}); write one object a line") from error
    if not isinstance(record, dict):
        raise file.error(line, "not a JSON object; write one object a line")
    keys, values = list(record), list(record.values())
    places = _match_columns(file, line, keys, columns)
    cells = {
        field: value if isinstance(value := values[place], str) else json.dumps(value)
        for field, place in places.items()
        if values[place] is not None
    }
    if missing := [field for field in columns if field not in cells and field not in optional]:
        error_kind = InputError if missing[0] in places else MissingColumnError
        problem = f"no value for {missing[0]!r} among {', '.join(keys)[:100]}"
        raise error_kind(str(file.error(line, problem)))
    return Row(file, line, cells, places, keys, values, verbatim=True)

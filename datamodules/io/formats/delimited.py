"""CSV and TSV, with the delimiters, quoting and spacing that people save them with."""

import csv
import logging
import re
from collections.abc import Collection, Iterator, Sequence
from itertools import islice
from typing import Any

from datamodules.io.formats.headers import HEADER_WITHIN_LINES, Candidate, find_header
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import TextFile, split_lines

log = logging.getLogger(__name__)

_DELIMITERS = ",\t;|"
_MAX_CELL = 50_000_000
_EXCEL_HINT = re.compile(r'"?sep=."?\s*')
_OPEN_CELL = re.compile(r'"(?:[^"]++|"")*+')
_QUOTED_CELL = re.compile(_OPEN_CELL.pattern + '"')


def rows(file: TextFile, wanted: Wanted, broken_lines: Collection[int]) -> Iterator[Row]:
    head = split_lines(file.head)
    found = find_header(file, _candidates(head), wanted)
    header, delimiter = found.cells, found.delimiter
    while not header[-1].strip():
        header.pop()
    places = wanted.places(file, found.line, header)
    quoted = delimiter != "\t" or _tabs_are_quoted(file, found.last_line, len(header))
    spaced = _is_spaced(head, found)
    for line, cells in read_records(file, delimiter, found.last_line, quoted, spaced):
        if len(cells) < len(header) and line in broken_lines:
            log.warning("%s, line %d is skipped: it is malformed as published", file.path, line)
            continue
        if len(cells) < len(header) or any(cell.strip() for cell in cells[len(header) :]):
            raise file.error(
                line,
                f"{len(cells)} cells under a header of {len(header)}; "
                f"a cell that holds {delimiter!r} or a line break needs quotation marks",
            )
        if cells[1 : len(header)] == header[1:] and cells[0].lstrip("\ufeff") == header[0]:
            raise file.error(line, "the header is repeated; remove this line")
        yield Row(file, line, places, header, cells)


def read_records(
    file: TextFile, delimiter: str, after_line: int = 0, quoted: bool = True, spaced: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each record that is not empty, with the line it starts on."""
    _allow_long_cells()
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


def starts_with_header(lines: Sequence[str], wanted: Wanted) -> bool:
    """Whether text that could be a post a line starts with a header of several cells instead.

    A sentence with commas is no header. Below the first line, it takes two names that we know.
    """
    candidates = _candidates(lines)
    for candidate in candidates:
        found = wanted.found_in(candidate.cells)
        prose = any(cell.startswith(" ") for cell in candidate.cells)
        is_first = candidate.line == candidates[0].line
        convincing = len(found) > 1 or (is_first and not prose)
        if "text" in found and len(candidate.cells) > 1 and convincing:
            return True
    return False


def _candidates(lines: Sequence[str]) -> list[Candidate]:
    """Each of the first lines under each delimiter, the one with the most cells first."""
    _allow_long_cells()
    starts = (n for n, line in enumerate(lines) if line.strip() and not _EXCEL_HINT.fullmatch(line))
    found = [
        _candidate(lines, start, delimiter)
        for start in islice(starts, HEADER_WITHIN_LINES)
        for delimiter in _DELIMITERS
    ]
    return sorted(found, key=lambda candidate: (candidate.line, -len(candidate.cells)))


def _candidate(lines: Sequence[str], start: int, delimiter: str) -> Candidate:
    """A quoted name may hold line breaks. One whose quote is never closed ends with its line."""
    reader = csv.reader(
        lines[start : start + HEADER_WITHIN_LINES], delimiter=delimiter, strict=True
    )
    try:
        cells, length = next(reader), reader.line_num
    except csv.Error:
        cells, length = next(csv.reader([lines[start]], delimiter=delimiter)), 1
    return Candidate(start + 1, start + length, cells, delimiter)


def _allow_long_cells() -> None:
    csv.field_size_limit(max(csv.field_size_limit(), _MAX_CELL))


def _is_spaced(head: Sequence[str], header: Candidate) -> bool:
    """Whether a space follows the delimiters, as in typed files. It is then no part of a post."""
    if len(header.cells) < 2 or not all(cell.startswith(" ") for cell in header.cells[1:]):
        return False
    below = _QUOTED_CELL.sub("", "".join(head[header.last_line :]))
    return 2 * below.count(f"{header.delimiter} ") >= below.count(header.delimiter)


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

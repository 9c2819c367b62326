"""CSV and TSV, with the delimiters, quoting and spacing that people save them with."""

import csv
import logging
import re
from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import Any

from datamodules.io.formats.headers import HEADER_WITHIN_LINES, Candidate, find_header
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import TextFile, split_lines

log = logging.getLogger(__name__)

_DELIMITERS = ",\t;|"
_EXCEL_HINT = re.compile(r'"?sep=."?\s*')
_OPEN_CELL = re.compile(r'"(?:[^"]++|"")*+')
_QUOTED_CELL = re.compile(_OPEN_CELL.pattern + '"')
csv.field_size_limit(max(csv.field_size_limit(), 50_000_000))


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    head = split_lines(file.head)
    found = find_header(file, candidates(head), wanted)
    header, delimiter = found.cells, found.delimiter
    while not header[-1].strip():
        header.pop()
    quoted = delimiter != "\t" or _tabs_are_quoted(file, found.last_line, len(header))
    spaced = _is_spaced(head, found)
    for line, cells in read_records(file, delimiter, found.last_line, quoted, spaced):
        if len(cells) < len(header) and line in wanted.broken_lines:
            log.warning("%s, line %d is skipped: it is malformed as published", file.path, line)
            continue
        if len(cells) < len(header) or any(cell.strip() for cell in cells[len(header) :]):
            raise file.error(
                line,
                f"{len(cells)} cells under a header of {len(header)}; "
                f"a cell that holds {delimiter!r} or a line break needs quotation marks",
            )
        yield found.row(file, line, cells, wanted)


def read_records(
    file: TextFile, delimiter: str, after_line: int = 0, quoted: bool = True, spaced: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """Each record that is not empty, with the line it starts on."""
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


def recognises(head: str, wanted: Wanted) -> bool:
    """Whether text that could be a post a line starts with a header of several cells instead.

    One name that we know proves little, as in "Comment,please". It takes a second name, or rows.
    """
    lines = [line for line in split_lines(head) if line.strip()][:HEADER_WITHIN_LINES]
    for header in (tops := candidates(lines, count=3)):
        found = wanted.found_in(header.cells)
        if "text" in found and len(header.cells) > 1:
            is_on_top = header.line == tops[0].line and not any(x[:1] == " " for x in header.cells)
            below = csv.reader(lines[header.last_line :], delimiter=header.delimiter)
            whole = [len(cells) >= header.filled for cells in below]
            # On a pipe no row may have arrived yet. Then the name must be no everyday word.
            has_rows = 2 * sum(whole) > len(whole) if whole else "text" in found["text"]
            if len(found) > 1 or (is_on_top and (has_rows or header.delimiter == "\t")):
                return True
    return False


def candidates(lines: Sequence[str], count: int = HEADER_WITHIN_LINES) -> list[Candidate]:
    """Each of the first lines under each delimiter, the one with the most cells first."""
    starts = (n for n, line in enumerate(lines) if line.strip() and not _EXCEL_HINT.fullmatch(line))
    found = []
    for start, delimiter in product(islice(starts, count), _DELIMITERS):
        reader = csv.reader(lines[start:][:HEADER_WITHIN_LINES], delimiter=delimiter, strict=True)
        try:  # a quoted name may hold line breaks
            cells, length = next(reader), reader.line_num
        except csv.Error:  # but one whose quote is never closed ends with its line
            cells, length = next(csv.reader([lines[start]], delimiter=delimiter)), 1
        found.append(Candidate(start + 1, start + length, cells, delimiter))
    return sorted(found, key=lambda candidate: (candidate.line, -len(candidate.cells)))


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

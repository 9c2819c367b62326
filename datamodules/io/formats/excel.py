"""Excel and OpenDocument workbooks, through python-calamine."""

import logging
import re
import zipfile
from collections.abc import Iterator
from typing import Any

from python_calamine import CalamineError, CalamineWorkbook

from datamodules.errors import InputError
from datamodules.io.formats.headers import HEADER_WITHIN_LINES, Candidate, find_header
from datamodules.io.formats.objects import plain
from datamodules.io.rows import MissingColumnError, Row, Wanted
from datamodules.io.textfiles import Source, TextFile

log = logging.getLogger(__name__)

_MAX_UNPACKED_BYTES = 1_000_000_000
_MAX_CELLS = 50_000_000
_LAST_CELL = re.compile(r'<dimension ref="(?:\w+:)?([A-Z]{1,3})([0-9]{1,9})"')


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    """The rows of the one sheet that has the required columns."""
    source, sheets = Source(file.path, "row"), _sheets(file)
    headers, errors = {}, []
    for name, sheet in sheets.items():
        top = enumerate(sheet[:HEADER_WITHIN_LINES], 1)
        candidates = [Candidate(n, n, [str(_value(x)) for x in cells]) for n, cells in top]
        try:
            headers[name] = find_header(source, candidates, wanted)
        except MissingColumnError as error:
            errors.append(error)
    if not headers:
        raise errors[0] if errors else InputError(f"{file.path} is empty")
    chosen, header = next(iter(headers.items()))
    # A sheet of the same width may go on with the table, though it has no header.
    tables = [x for x in sheets if x in headers or len(sheets[x][0]) == len(header.cells)]
    if len(tables) > 1:
        raise InputError(
            f"{file.path} may have posts on the sheets {', '.join(map(repr, tables))}; "
            "save each that has as its own file, with a header"
        )
    if len(sheets) > 1:
        log.warning("%s: only the sheet %r has a table of posts, and is read", file.path, chosen)
    for number, cells in enumerate(sheets[chosen][header.line :], header.line + 1):
        if any(str(cell).strip() for cell in cells):
            yield header.row(source, number, list(map(_value, cells)), wanted)


def _value(cell: Any) -> Any:
    """Excel stores the id 7 as 7.0."""
    return int(cell) if isinstance(cell, float) and cell.is_integer() else plain(cell)


def _sheets(file: TextFile) -> dict[str, list[list[Any]]]:
    try:
        if file.start.startswith(b"PK"):
            _require_modest_size(file)
        with file.path.open("rb") as stream:
            book = CalamineWorkbook.from_filelike(stream)
        sheets = (book.get_sheet_by_name(name) for name in book.sheet_names)
        return {x.name: x.to_python(skip_empty_area=False) for x in sheets if x.height}
    except (CalamineError, zipfile.BadZipFile) as error:
        raise InputError(
            f"{file.path} is neither an Excel workbook that opens nor a zip of a table "
            f"({error}); unpack it, or save it again without a password"
        ) from error


def _require_modest_size(file: TextFile) -> None:
    """A sheet is held in memory as a whole rectangle, which one stray cell can make vast."""
    with zipfile.ZipFile(file.path) as archive:
        if sum(member.file_size for member in archive.infolist()) > _MAX_UNPACKED_BYTES:
            raise InputError(f"{file.path} unpacks to over 1 GB; save it as CSV")
        for name in (name for name in archive.namelist() if name.startswith("xl/worksheets/")):
            with archive.open(name) as sheet:
                for letters, row in _LAST_CELL.findall(sheet.read(4096).decode("latin-1")):
                    width = sum((int(x, 36) - 9) * 26**n for n, x in enumerate(reversed(letters)))
                    if width * int(row) > _MAX_CELLS:
                        raise InputError(
                            f"{file.path} has a sheet of over {_MAX_CELLS:,} cells, up to "
                            f"{letters}{row}; delete the stray cells, or save it as CSV"
                        )

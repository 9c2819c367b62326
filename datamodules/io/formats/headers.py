"""Finding the header of a spreadsheet's table, which may stand under a title."""

import logging
from collections import defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import Source

log = logging.getLogger(__name__)

HEADER_WITHIN_LINES = 20


class Candidate(NamedTuple):
    """The cells that start on a line, if it is split at this delimiter."""

    line: int
    last_line: int
    cells: list[str]
    delimiter: str = ""

    @property
    def filled(self) -> int:
        return sum(bool(cell.strip()) for cell in self.cells)

    def row(self, file: Source, line: int, cells: list[Any], wanted: Wanted) -> Row:
        """A row under this header. Joined files repeat it, but one word alone may be a post."""
        is_alike = cells[1 : len(self.cells)] == self.cells[1:] and self.filled > 1
        if is_alike and str(cells[0]).lstrip("\ufeff") == self.cells[0]:
            raise file.error(line, f"the header is repeated; remove this {file.unit}")
        return Row(file, line, wanted.places(file, self.line, self.cells), self.cells, cells)


def find_header(file: Source, candidates: Sequence[Candidate], wanted: Wanted) -> Candidate:
    """The first candidate that names every required column, and is no row of posts."""
    above: dict[str, list[Candidate]] = defaultdict(list)
    doubtful = None
    for candidate in candidates:
        title, found = above[candidate.delimiter], wanted.found_in(candidate.cells)
        if found.keys() >= set(wanted.required):
            if not title or len(found) > 1:
                return candidate
            if _is_title(title, candidate, wanted):
                log.warning("%s", file.error(candidate.line, "what is above is taken for a title"))
                return candidate
            doubtful = doubtful or candidate
        if candidate.filled:
            title.append(candidate)
    others = [x for x in candidates if doubtful is None or x.line < doubtful.line]
    # The likeliest header has a name that we know, or else is the first line with several cells.
    known = [x for x in others if x.filled > 1 and wanted.found_in(x.cells)]
    wide = [x for x in others if x.filled > 1 and not x.cells[1].startswith(" ")]
    raise wanted.missing(file.path, next((x.cells for x in [*known, *wide, *others]), []))


def _is_title(above: Sequence[Candidate], header: Candidate, wanted: Wanted) -> bool:
    """One name proves little: "post" may be a post, or a cell of a row. It takes another sign."""
    if max(line.filled for line in above) >= max(header.filled, 2):
        return False
    set_apart = above[-1].line < header.line - 1
    padded = len(above[-1].cells) == len(header.cells)
    found = wanted.found_in(header.cells).items()
    best_name = all(name == wanted.columns[field][0] for field, name in found)
    return set_apart or (header.filled > 1 and (padded or best_name))

"""Plain tables for a terminal."""

import io
from collections.abc import Sequence
from typing import Literal

from zoo.reports.highlight import one_line

Grid = list[list[str]]
"""A header, and then rows that each hold a name and its figures."""

_NARROWEST_TEXT = 20


def format_grid(grid: Grid) -> str:
    return aligned(grid, [False] + [True] * (len(grid[0]) - 1))


def aligned(rows: Sequence[Sequence[str]], numeric: Sequence[bool]) -> str:
    """The first row is the header. Numeric columns stand to the right."""
    padded = []
    for column, is_numeric in zip(zip(*rows, strict=True), numeric, strict=True):
        cells = list(map(one_line, column))
        pad, width = str.rjust if is_numeric else str.ljust, max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))


def wrapped(rows: Sequence[Sequence[str]], numeric: Sequence[bool], width: int) -> str:
    """As `aligned`, but text wraps in its cell. Only too many columns make it exceed `width`."""
    from rich.console import Console  # slow to import, and few commands need it
    from rich.table import Table
    from rich.text import Text

    table, needed = Table(box=None, pad_edge=False), 0
    for (title, *cells), is_numeric in zip(zip(*rows, strict=True), numeric, strict=True):
        justify: Literal["right", "left"] = "right" if is_numeric else "left"
        table.add_column(Text(title), justify=justify, no_wrap=is_numeric, overflow="fold")
        longest = max(map(len, [title, *cells]))
        needed += 2 + (longest if is_numeric else min(longest, _NARROWEST_TEXT))
    for row in rows[1:]:
        table.add_row(*(Text(one_line(cell)) for cell in row))
    text = io.StringIO()
    Console(file=text, width=max(width, needed), color_system=None, force_jupyter=False).print(
        table
    )
    return "\n".join(line.rstrip() for line in text.getvalue().splitlines())

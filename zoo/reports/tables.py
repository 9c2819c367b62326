"""Plain tables for a terminal."""

from collections.abc import Sequence

from zoo.reports.highlight import one_line


def aligned(rows: Sequence[Sequence[str]], numeric: Sequence[bool]) -> str:
    """The first row is the header. Numeric columns stand to the right."""
    padded = []
    for column, is_numeric in zip(zip(*rows, strict=True), numeric, strict=True):
        cells = list(map(one_line, column))
        pad, width = str.rjust if is_numeric else str.ljust, max(map(len, cells))
        padded.append([pad(cell, width) for cell in cells])
    return "\n".join("  ".join(line).rstrip() for line in zip(*padded, strict=True))

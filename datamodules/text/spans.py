"""Character spans: half-open ranges of Unicode code points."""

import json
import re
from collections.abc import Iterable

Range = tuple[int, int]


def to_ranges(offsets: Iterable[int]) -> list[Range]:
    """Group offsets into ordered ranges that do not touch."""
    ranges: list[Range] = []
    for offset in sorted(set(offsets)):
        if ranges and ranges[-1][1] == offset:
            ranges[-1] = (ranges[-1][0], offset + 1)
        else:
            ranges.append((offset, offset + 1))
    return ranges


def to_offsets(ranges: Iterable[Range]) -> frozenset[int]:
    return frozenset(offset for start, end in ranges for offset in range(start, end))


def parse_ranges(cell: str) -> list[Range]:
    """Read `[3, 4, 5]` or `[[3, 6]]`. Ranges stay unexpanded, so a huge one costs nothing."""
    try:
        items = json.loads(re.sub(r",\s*(?=\])", "", cell.replace("(", "[").replace(")", "]")))
    except (ValueError, RecursionError):
        items = None
    if isinstance(items, list):
        if all(type(item) is int for item in items):
            return to_ranges(items)
        if all(_is_pair(item) for item in items):
            return [(start, end) for start, end in items]
    raise ValueError(
        f"cannot read the spans {cell[:40]!r}; write offsets as [3, 4, 5], "
        "start-end pairs as [[3, 6]], or [] for none"
    )


def _is_pair(item: object) -> bool:
    return isinstance(item, list) and list(map(type, item)) == [int, int] and item[0] < item[1]

"""The spans in a cell: offsets, pairs, triples with a kind, or objects with a start and an end."""

import ast
import json
from collections.abc import Sequence
from typing import Any

from datamodules.io.annotations.annotation import StatedSpan
from datamodules.io.rows import Row
from datamodules.text.spans import to_ranges

_MAX_PYTHON_LITERAL = 1_000_000
_KIND_KEYS = ("kind", "label", "labels", "type", "tag", "entity_group")


def parsed(cell: Any) -> Any:
    """The list or object that a text cell spells in JSON or Python. Any other cell as it is."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(("[", "(", "{")):
        return cell
    try:
        return json.loads(cell)
    except (ValueError, RecursionError):
        if len(cell) > _MAX_PYTHON_LITERAL:
            return cell
    try:
        value = ast.literal_eval(cell.strip().replace("\n", " ").replace("\r", " "))
    except (ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        return cell
    return list(value) if isinstance(value, tuple | set) else value


def stated_spans(row: Row, value: Any) -> list[StatedSpan]:
    """From a value that is parsed already."""
    try:
        if is_offsets(value):
            return [StatedSpan(*found) for found in to_ranges(value)]
        return [span for item in _items(value) for span in _spans(item)]
    except (ValueError, TypeError):
        raise row.error(
            f"cannot read the spans {_shown(value)}; write offsets as [3, 4, 5], "
            'start-end pairs as [[3, 6]] or [[3, 6, "insult"]], or [] for none'
        ) from None


def is_offsets(value: Any) -> bool:
    return isinstance(value, list) and all(type(item) is int for item in value)


def is_ranges(value: Any) -> bool:
    """Whether a column that is named `label` holds spans, as Doccano's and Label Studio's do."""
    return isinstance(value, list) and any(isinstance(x, list | tuple | dict) for x in value)


def refuse_flat_pairs(cells: Sequence[tuple[Row, Any]]) -> None:
    """A column of [7, 12] could hold lone characters, but far likelier holds starts and ends."""
    flat = [(row, value) for row, value in cells if value and is_offsets(value)]
    if any(len(value) % 2 for _, value in flat):
        return
    scattered = [(row, value) for row, value in flat if len(to_ranges(value)) == len(value)]
    if 2 * len(scattered) > len(flat):
        row, (start, end, *_) = scattered[0]
        raise row.error(
            f"[{start}, {end}] could be two lone characters or a start and an end; write a "
            f"range as [[{start}, {end}]], or the characters as "
            f"[[{start}, {start + 1}], [{end}, {end + 1}]]"
        )


def _items(value: Any) -> list[Any]:
    if isinstance(value, dict) and isinstance(value.get("start"), list):
        # Hugging Face turns a list of objects into an object of lists.
        return [dict(zip(value, x, strict=True)) for x in zip(*value.values(), strict=True)]
    if not isinstance(value, list):
        raise TypeError(value)
    return value


def _spans(item: Any) -> list[StatedSpan]:
    """One span for each kind that an item has."""
    if isinstance(item, dict):
        start = item.get("start", item.get("start_offset"))
        end = item.get("end", item.get("end_offset"))
        kinds = next((item[key] for key in _KIND_KEYS if item.get(key) is not None), None)
        quote = item["text"] if isinstance(item.get("text"), str) else None
    elif isinstance(item, list | tuple) and len(item) in (2, 3):
        start, end, kinds, quote = item[0], item[1], item[2] if len(item) == 3 else None, None
        if not isinstance(kinds, str | None):  # [3, 4, 5] is a run of offsets, and no triple
            raise TypeError(item)
    else:
        raise TypeError(item)
    start, end = _whole(start), _whole(end)
    if start >= end:
        raise ValueError(item)
    listed = kinds if isinstance(kinds, list) and kinds else [kinds]
    return [StatedSpan(start, end, _kind(kind), quote) for kind in listed]


def _whole(value: Any) -> int:
    """Pandas turns 7 into 7.0 where a column has gaps."""
    if type(value) is int or (type(value) is float and value.is_integer()):
        return int(value)
    raise TypeError(value)


def _kind(value: Any) -> str | None:
    return (str(value).strip() or None) if isinstance(value, str | int) else None


def _shown(value: Any) -> str:
    return repr(value[:40]) if isinstance(value, str) else repr(value)[:60]

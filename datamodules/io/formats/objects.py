"""Rows from objects with named fields, as JSON, Parquet and Python hold them."""

import math
from collections.abc import Iterator, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from datamodules.io.rows import Row, Wanted, normal_name
from datamodules.io.textfiles import Source

MAX_NESTING = 100
TOO_DEEP = f"values are nested over {MAX_NESTING} deep; flatten them"
TOKEN_HEADERS = ("tokens", "words", "post_tokens")


def object_row(file: Source, line: int, record: Any, wanted: Wanted) -> Row:
    if not isinstance(record, dict):
        raise file.error(line, 'not a JSON object; write each post as {"text": "..."}')
    if "text" in wanted.columns and not has_text(record, wanted):
        record = _with_text_on_top(record, wanted)
    header = list(record)
    places = wanted.places(file, line, header)
    return Row(file, line, places, header, list(record.values()), verbatim=True)


def has_text(record: Mapping[str, Any], wanted: Wanted) -> bool:
    names = wanted.columns["text"]
    return any(
        normal_name(name) in names and not isinstance(value, dict | list)
        for name, value in record.items()
    )


def is_label_studio_task(record: Mapping[str, Any]) -> bool:
    parts = ("annotations", "completions", "predictions")
    return isinstance(record.get("data"), dict) and any(part in record for part in parts)


def _with_text_on_top(record: dict[str, Any], wanted: Wanted) -> dict[str, Any]:
    """The record with a column for its text, which lies deeper or is split into tokens."""
    names = wanted.columns["text"]
    by_default = len(names) > 1  # and not as the user named it
    if is_label_studio_task(record):
        return _task_with_its_data(record, wanted, by_default)
    if by_default and isinstance(record.get("data"), str):  # Doccano's older exports
        return {names[0] if name == "data" else name: value for name, value in record.items()}
    for name, value in record.items():
        holds_tokens = normal_name(name) in (TOKEN_HEADERS if by_default else names)
        if holds_tokens and isinstance(value, list) and all(isinstance(x, str) for x in value):
            rest = {key: x for key, x in record.items() if key != name}
            return rest | {names[0]: " ".join(value), "tokens": value}
    flat = dict(_flattened(record))
    nested = [name for name in flat if normal_name(name.rpartition(".")[2]) in names]
    if len(nested) != 1 or has_text(flat, wanted):
        return flat
    return {names[0] if name == nested[0] else name: value for name, value in flat.items()}


def _task_with_its_data(task: dict[str, Any], wanted: Wanted, by_default: bool) -> dict[str, Any]:
    """What was imported into Label Studio lies under "data". Its id outranks the task's."""
    data: dict[str, Any] = task["data"]
    if not has_text(data, wanted):
        strings = [name for name, value in data.items() if isinstance(value, str)]
        if by_default and len(strings) == 1:
            data = {"text" if name == strings[0] else name: x for name, x in data.items()}
        else:
            data = data | dict(_flattened({"data": data}))
    own = {name: value for name, value in task.items() if name != "data"}
    if "id" in data and "id" in own:
        own["task_id"] = own.pop("id")
    return data | own


def _flattened(record: Mapping[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in record.items():
        if isinstance(value, dict) and value:
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


def plain(value: Any, depth: int = 0) -> Any:
    """A value of numpy, pandas or Arrow as JSON would hold it. What is missing becomes None."""
    if depth > MAX_NESTING:
        raise ValueError(TOO_DEEP)
    if value is None or type(value) in (str, int, bool):
        return value
    if type(value).__name__ in ("NAType", "NaTType"):
        return None
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    if isinstance(value, Mapping):
        return {str(name): plain(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, date | time):
        return value.isoformat()
    return plain(value.tolist(), depth + 1) if hasattr(value, "tolist") else str(value)


def with_class_names(record: dict[str, Any], features: Mapping[str, Any]) -> dict[str, Any]:
    """Hugging Face stores classes and tags as numbers, and their names in a dataset's features."""
    return {name: _named(value, features.get(name)) for name, value in record.items()}


def _named(value: Any, feature: Any) -> Any:
    if isinstance(value, list) and isinstance(feature, list | dict) and feature:
        inner = feature[0] if isinstance(feature, list) else feature.get("feature")
        return [_named(item, inner) for item in value]
    if type(value) is int and isinstance(feature, dict) and feature.get("_type") == "ClassLabel":
        names = feature.get("names", ())
        return names[value] if 0 <= value < len(names) else None  # -1 means unlabelled
    return value

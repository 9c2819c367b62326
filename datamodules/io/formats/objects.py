"""Rows from objects with named fields, as JSON, Parquet and Python hold them."""

import math
from collections.abc import Iterator, Mapping
from datetime import date, time
from decimal import Decimal
from typing import Any

from datamodules.io.readable_json import exact_number
from datamodules.io.rows import Row, Wanted, normal_name
from datamodules.io.textfiles import Source

MAX_NESTING = 100
TOO_DEEP = f"values are nested over {MAX_NESTING} deep; flatten them"
TOKEN_HEADERS = ("tokens", "words", "post_tokens")
DOCCANO_COLUMNS = frozenset({"id", "Comments"})
TASK_PARTS = ("annotations", "completions", "predictions")
_LISTS_OF_POSTS = (
    *("comments", "replies", "children", "answers", "responses", "messages", "posts"),
    *("data", "items", "results", "records"),
)


def object_row(file: Source, line: int, record: Any, wanted: Wanted) -> Row:
    if not isinstance(record, dict):
        raise file.error(line, 'not a JSON object; write each post as {"text": "..."}')
    record = _with_text_on_top(record, wanted)
    header = list(record)
    places = wanted.places(file, line, header)
    return Row(file, line, places, header, list(record.values()), verbatim=True)


def has_text(record: Mapping[str, Any], wanted: Wanted) -> bool:
    """Whether a record has its post in a plain column, or no post is wanted of it."""
    if not (names := wanted.columns.get("text")) or type(record.get(names[0])) is str:
        return True
    return any(normal_name(x) in names and not isinstance(record[x], dict | list) for x in record)


def posts_in(value: Any, wanted: Wanted, is_document: bool = False) -> list[Any]:
    """An object's own post, and those that it holds: a thread's replies, or an export's chats.

    A row's other lists, such as Slack's blocks, only describe its post. But any list may hold the
    posts of a whole document, or of an API's answer, whose "message" may be just "OK".
    """
    if not isinstance(value, dict) or "text" not in wanted.columns or _is_task(value):
        return [value] if isinstance(value, dict) else []
    record = _with_text_on_top(value, wanted)
    is_post = has_text(record, wanted)
    is_nested = record is not value and "text" not in wanted.found_in(value)
    is_envelope = is_document or "message" in value or is_nested
    own, held = dict(record), []
    for name, part in record.items():
        if isinstance(part, (list, dict)):
            is_open = not is_post or (is_envelope and isinstance(value.get(name), list))
            is_named = name.rpartition(".")[2] in _LISTS_OF_POSTS
            if (is_open or is_named) and (found := _posts_among(part, wanted)):
                held += found
                del own[name]
    return [own, *held] if is_post else held


def _posts_among(part: list[Any] | dict[str, Any], wanted: Wanted) -> list[Any]:
    """Beside posts, an item without a text is kept too, so that it is not lost silently."""
    items = part if isinstance(part, list) else [part]
    objects = [item for item in items if isinstance(item, dict) and "start" not in item]  # no spans
    is_table = any(has_text(_with_text_on_top(item, wanted), wanted) for item in objects)
    return [x for item in objects and items for x in posts_in(item, wanted) or [item] * is_table]


def _is_task(record: Mapping[str, Any]) -> bool:
    """Whether an object is a task of Label Studio."""
    return isinstance(record.get("data"), dict) and any(part in record for part in TASK_PARTS)


def _with_text_on_top(record: dict[str, Any], wanted: Wanted) -> dict[str, Any]:
    """The record with a column for its text, which lies deeper or is split into parts."""
    if has_text(record, wanted):
        return record
    names = wanted.columns["text"]
    if _is_task(record):
        return _task_with_its_data(record, wanted)
    if not wanted.names_text and isinstance(record.get("data"), str):  # Doccano's older exports
        return _renamed(record, "data", names[0])
    for name, parts in ((name, x) for name, x in record.items() if isinstance(x, list)):
        if all(isinstance(x, str) for x in parts):
            if normal_name(name) in (names if wanted.names_text else TOKEN_HEADERS):
                return _renamed(record, name, "tokens") | {names[0]: " ".join(parts)}
        elif normal_name(name) in names and all(map(_is_piece, parts)):
            return record | {name: "".join(x if isinstance(x, str) else x["text"] for x in parts)}
    flat = dict(_flattened(record))
    nested = [name for name in flat if normal_name(name.rpartition(".")[2]) in names]
    if len(nested) != 1 or has_text(flat, wanted):
        return flat
    return _renamed(flat, nested[0], names[0])


def _is_piece(x: Any) -> bool:
    """Telegram splits a text at each link and each change of style."""
    return isinstance(x["text"] if isinstance(x, dict) and {"type", "text"} <= {*x} else x, str)


def _task_with_its_data(task: dict[str, Any], wanted: Wanted) -> dict[str, Any]:
    """What was imported into Label Studio lies under "data". Its id outranks the task's."""
    data: dict[str, Any] = task["data"]
    if not has_text(data, wanted):
        strings = [name for name, value in data.items() if isinstance(value, str)]
        if len(strings) == 1 and not wanted.names_text:
            data = _renamed(data, strings[0], "text")
        else:
            data = data | dict(_flattened(data, "data."))
    own = {name: value for name, value in task.items() if name != "data"}
    return data | (_renamed(own, "id", "task_id") if "id" in data else own)


def _renamed(record: dict[str, Any], old: str, new: str) -> dict[str, Any]:
    return {new if name == old else name: value for name, value in record.items()}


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
        return None if math.isnan(value) else exact_number(str(value))
    if isinstance(value, Mapping):
        return {str(name): plain(item, depth + 1) for name, item in value.items()}
    if isinstance(value, list | tuple | set | frozenset | range):
        return [plain(item, depth + 1) for item in value]
    if isinstance(value, bytes):
        return value.decode(errors="backslashreplace")
    if isinstance(value, date | time):
        return value.isoformat()
    return plain(value.tolist(), depth + 1) if hasattr(value, "tolist") else str(value)


def with_class_names(value: Any, feature: Any) -> Any:
    """Hugging Face stores classes and tags as numbers, and their names in a dataset's features."""
    if isinstance(value, dict) and isinstance(feature, dict):
        return {name: with_class_names(item, feature.get(name)) for name, item in value.items()}
    if isinstance(value, list) and isinstance(feature, list | dict) and feature:
        inner = feature[0] if isinstance(feature, list) else feature.get("feature")
        return [with_class_names(item, inner) for item in value]
    if type(value) is int and isinstance(feature, dict) and feature.get("_type") == "ClassLabel":
        names = feature.get("names", ())
        return names[value] if 0 <= value < len(names) else None  # -1 means unlabelled
    return value

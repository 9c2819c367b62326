"""JSON Lines, which streams, and whole JSON documents: arrays, and the layouts of pandas."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from datamodules.errors import InputError
from datamodules.io.formats.objects import (
    MAX_NESTING,
    TOO_DEEP,
    has_text,
    is_label_studio_task,
    object_row,
)
from datamodules.io.readable_json import exact_number
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import Source, TextFile

SUFFIXES = (".json", ".jsonl", ".ndjson")
_MAX_DOCUMENT = 500_000_000
_START = re.compile(r'\s*+(?:\{|\[\s*+(?:[{"\]]|$))')
_DOCUMENT_START = re.compile(r"\s*+(?:\[|\{[ \t]*+[\r\n])")
# pandas writes a gap as NaN.
_DECODER = json.JSONDecoder(parse_float=exact_number, parse_constant=lambda _: None)


def starts_as_json(head: str) -> bool:
    return bool(_START.match(head))


def is_document(head: str) -> bool:
    """Whether JSON that starts like this is one value, and not a value a line."""
    return bool(_DOCUMENT_START.match(head))


def is_object(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    if is_document(file.head):
        return _document_rows(file, wanted)
    return line_rows(file, file.numbered(), wanted)


def line_rows(file: Source, lines: Iterable[tuple[int, str]], wanted: Wanted) -> Iterator[Row]:
    for line, content in lines:
        value = _parse(file, line, content.lstrip("\ufeff"))
        for record in _records(value, wanted) if isinstance(value, dict) else [value]:
            yield object_row(file, line, record, wanted)


def _document_rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    texts, size = [], 0
    for text in file.texts():
        texts.append(text)
        if (size := size + len(text)) > _MAX_DOCUMENT:
            raise InputError(
                f"{file.path} has over {_MAX_DOCUMENT:,} characters; save it as JSON Lines"
            )
    value, items = _parse(file, 1, "".join(texts)), Source(file.path, "item")
    for number, record in enumerate(_records(value, wanted), 1):
        is_bare_post = isinstance(record, str)
        yield object_row(items, number, {"text": record} if is_bare_post else record, wanted)


def _parse(file: Source, line: int, content: str) -> Any:
    try:
        value = _DECODER.decode(content)
    except json.JSONDecodeError as error:
        problem = f"not JSON ({error.msg}, column {error.colno})"
        way_out = "write one object a line, or one array of them"
        raise file.error(line + error.lineno - 1, f"{problem}; {way_out}") from error
    except ValueError:
        raise file.error(line, "a number has thousands of digits; write it as text") from None
    except RecursionError:
        raise file.error(line, TOO_DEEP) from None
    if content.count("[") + content.count("{") > MAX_NESTING and _is_too_deep(value):
        raise file.error(line, TOO_DEEP)
    return value


def _is_too_deep(value: Any) -> bool:
    level = [value] if isinstance(value, list | dict) else []
    for _ in range(MAX_NESTING):
        items = (item for x in level for item in (x.values() if isinstance(x, dict) else x))
        level = [item for item in items if isinstance(item, list | dict)]
    return bool(level)


def _records(value: Any, wanted: Wanted) -> Iterable[Any]:
    """The records of an array, or of an object that holds a whole table. Else the one record."""
    if isinstance(value, list):
        return value
    if "text" not in wanted.columns or has_text(value, wanted) or is_label_studio_task(value):
        return [value]
    parts = list(value.values())
    if parts and all(_is_indexed(part) and part.keys() == parts[0].keys() for part in parts):
        return ({name: part[index] for name, part in value.items()} for index in parts[0])
    if _is_indexed(value) and all(isinstance(part, dict) for part in parts):
        return parts
    if _is_split(value):
        return (dict(zip(map(str, value["columns"]), x, strict=True)) for x in value["data"])
    if _is_columns(value, wanted):
        return (dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True))
    lists = [part for part in parts if _is_list_of_posts(part, wanted)]
    return lists[0] if len(lists) == 1 else [value]


def _is_indexed(value: Any) -> bool:
    """Whether an object's keys are the row numbers of a pandas frame."""
    return isinstance(value, dict) and bool(value) and all(key.isdigit() for key in value)


def _is_split(value: dict[str, Any]) -> bool:
    """Whether an object is pandas' {"columns": [...], "data": [[...], ...]}."""
    header, data = value.get("columns"), value.get("data")
    if not isinstance(header, list) or not isinstance(data, list):
        return False
    return all(isinstance(cells, list) and len(cells) == len(header) for cells in data)


def _is_columns(value: dict[str, Any], wanted: Wanted) -> bool:
    """Whether an object holds a list for each column. A row of tokens and tags looks alike."""
    lengths = {len(part) if isinstance(part, list) else None for part in value.values()}
    named_by_user = len(wanted.columns["text"]) == 1
    has_texts = "text" in wanted.found_in(value) and not named_by_user
    return has_texts and len(lengths) == 1 and None not in lengths


def _is_list_of_posts(value: Any, wanted: Wanted) -> bool:
    first = value[0] if isinstance(value, list) and value else None
    if not isinstance(first, dict) or "start" in first:  # a span may quote its text, too
        return False
    return has_text(first, wanted) or is_label_studio_task(first)

"""JSON Lines, which streams, and whole JSON documents: arrays, exports and pandas' layouts."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from datamodules.errors import InputError
from datamodules.io.formats.objects import MAX_NESTING, TOO_DEEP, has_text, object_row, posts_in
from datamodules.io.formats.suggestions import standing_lines
from datamodules.io.readable_json import exact_number
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import Source, TextFile

_MAX_DOCUMENT = 500_000_000
_STRING = r'\s*+"(?:[^"\\]|\\.)*+"\s*+'
# A key, a list of strings, or a lone bracket on a pipe. A chat's "[deleted]" is none of these.
_START = re.compile(rf'\s*+(?:\[?\s*+\{{{_STRING}:|\[{_STRING}(?:,\s*+"|\]\s*+$)|[\[{{\s]++$)')
DOCUMENT_START = re.compile(r"\s*+(?:\[|\{[ \t]*+[\r\n])")
# pandas writes a gap as NaN.
_DECODER = json.JSONDecoder(parse_float=exact_number, parse_constant=lambda _: None)


def recognises(head: str, wanted: Wanted) -> bool:
    return bool(_START.match(head))


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    if not DOCUMENT_START.match(file.head):
        yield from line_rows(file, standing_lines(file), wanted)
        return
    texts, size = [], 0
    for text in file.texts():
        texts.append(text)
        if (size := size + len(text)) > _MAX_DOCUMENT:
            raise InputError(f"{file.path} has over {_MAX_DOCUMENT:,} characters; use JSON Lines")
    value, items = _parse(file, 1, "".join(texts)), Source(file.path, "item")
    if isinstance(value, list):
        value = [{"text": item} if isinstance(item, str) else item for item in value]
    for number, record in enumerate(_records(value, wanted, is_document=True), 1):
        yield object_row(items, number, record, wanted)


def line_rows(file: Source, lines: Iterable[tuple[int, str]], wanted: Wanted) -> Iterator[Row]:
    for line, content in (numbered for numbered in lines if numbered[1].strip()):
        value = _parse(file, line, content.rstrip().lstrip("\ufeff"))
        for record in _records(value, wanted) if isinstance(value, dict) else [value]:
            yield object_row(file, line, record, wanted)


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


def _records(value: Any, wanted: Wanted, is_document: bool = False) -> Iterable[Any]:
    """Every post of a value. What holds none is a record too, so that its error names it."""
    if isinstance(value, list):
        return (record for item in value for record in posts_in(item, wanted) or [item])
    if not has_text(value, wanted) and (table := _pandas_records(value, wanted)) is not None:
        return table
    return posts_in(value, wanted, is_document) or [value]


def _pandas_records(value: dict[str, Any], wanted: Wanted) -> Iterable[Any] | None:
    """The rows of a frame that was saved by columns, by index, split, or as a dict of lists."""
    parts, header, data = list(value.values()), value.get("columns"), value.get("data")
    if parts and all(_is_indexed(part) and part.keys() == parts[0].keys() for part in parts):
        return ({name: part[index] for name, part in value.items()} for index in parts[0])
    if _is_indexed(value) and all(isinstance(part, dict) for part in parts):
        return parts
    if isinstance(header, list) and isinstance(data, list) and _are_even_lists([header, *data]):
        return (dict(zip(map(str, header), cells, strict=True)) for cells in data)
    # A row of tokens and tags is a dict of lists too, and its user may have named the tokens.
    if not wanted.names_text and "text" in wanted.found_in(value) and _are_even_lists(parts):
        return (dict(zip(value, cells, strict=True)) for cells in zip(*parts, strict=True))
    return None


def _is_indexed(value: Any) -> bool:
    """Whether an object's keys are the row numbers of a pandas frame."""
    return isinstance(value, dict) and bool(value) and all(key.isdigit() for key in value)


def _are_even_lists(parts: list[Any]) -> bool:
    return all(isinstance(part, list) and len(part) == len(parts[0]) for part in parts)

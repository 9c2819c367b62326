"""The spans in a cell: offsets, pairs, triples, objects, or a tag for each token."""

import ast
import json
from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from datamodules.io.annotations.annotation import CODE_POINTS, UTF16, StatedSpan
from datamodules.io.formats.conll import TAG
from datamodules.io.formats.objects import TOKEN_HEADERS
from datamodules.io.rows import Row, normal_name
from datamodules.text.spans import to_ranges

_MAX_PYTHON_LITERAL = 1_000_000
_KIND_KEYS = ("kind", "label", "labels", "type", "tag", "entity_group")


def parsed(cell: Any) -> Any:
    """The list or object that a text cell spells in JSON or Python. Any other cell as it is."""
    if not isinstance(cell, str) or not cell.lstrip().startswith(("[", "(", "{")):
        return cell
    with suppress(ValueError, RecursionError):
        return json.loads(cell)
    with suppress(ValueError, TypeError, SyntaxError, RecursionError, MemoryError):
        if len(cell) <= _MAX_PYTHON_LITERAL:
            cell = ast.literal_eval(cell.strip().replace("\n", " ").replace("\r", " "))
    return list(cell) if isinstance(cell, tuple | set) else cell


def stated_spans(row: Row, value: Any) -> list[StatedSpan]:
    """The spans in a parsed cell. Under Doccano's headers, triples count as JavaScript does."""
    column = normal_name(row.column("spans")) if "spans" in row else "label"
    triples = UTF16 if column in ("label", "labels", "entities") else CODE_POINTS
    try:
        if isinstance(value, list) and all(type(item) is int for item in value):
            return [StatedSpan(*found) for found in to_ranges(value)]
        items = value
        if isinstance(value, dict) and "start" in value:  # Hugging Face's object of lists
            items = [dict(zip(value, x, strict=True)) for x in zip(*value.values(), strict=True)]
        if not isinstance(items, list):
            raise TypeError(items)
        return [span for item in items for span in _spans(item, triples)]
    except (ValueError, TypeError):
        raise row.error(
            f"cannot read the spans {value!r:.60}; write offsets as [3, 4, 5], "
            'start-end pairs as [[3, 6]] or [[3, 6, "insult"]], or [] for none'
        ) from None


def is_ranges(value: Any) -> bool:
    """Whether a column that is named `label` holds spans, as Doccano's and Label Studio's do."""
    return isinstance(value, list) and any(isinstance(x, list | tuple | dict) for x in value)


def refuse_flat_pairs(cells: Sequence[tuple[Row, Any]]) -> None:
    """A column of [7, 12] could hold lone characters, but far likelier holds starts and ends."""
    flat = [(row, x) for row, x in cells if isinstance(x, list) and {*map(type, x)} == {int}]
    scattered = [(row, value) for row, value in flat if len(to_ranges(value)) == len(value)]
    if 2 * len(scattered) > len(flat) and not any(len(value) % 2 for _, value in flat):
        row, (start, end, *_) = scattered[0]
        raise row.error(
            f"[{start}, {end}] could be two lone characters or a start and an end; write a "
            f"range as [[{start}, {end}]], or the characters as "
            f"[[{start}, {start + 1}], [{end}, {end + 1}]]"
        )


def tokens_of(row: Row) -> list[str]:
    cells = row.as_dict()
    tokens = next((parsed(cells[name]) for name in TOKEN_HEADERS if name in cells), None)
    return tokens if isinstance(tokens, list) and all(isinstance(x, str) for x in tokens) else []


def tagged(row: Row, tags: Any) -> list[StatedSpan]:
    """The spans that the tags mark. A tag is BIO, BIOES or BILOU, a bare kind, or a number."""
    tokens, text, end, is_open = tokens_of(row), row["text"], 0, False
    if not isinstance(tags, list) or len(tags) != len(tokens):
        raise row.error(f"expected a list of {len(tokens)} tags, one for each token")
    spans: list[StatedSpan] = []
    for token, tag in zip(tokens, tags, strict=True):
        if (start := text.find(token, end)) < 0:
            raise row.error(f"the token {token[:40]!r} is not in the text; leave the text out")
        end = start + len(token)
        position, kind = _meaning(row, tag)
        if position in "IEL" and is_open and spans[-1].kind == kind:
            spans[-1] = spans[-1]._replace(end=end)
        elif position != "O":
            spans.append(StatedSpan(start, end, kind))
        is_open = position in "BI"
    return [span for span in spans if span.start < span.end]


def require_zero_outside(cells: Sequence[tuple[Row, Any]]) -> None:
    """Numbered tags do not say which is outside. It is the commonest one, and must be 0."""
    numbers = Counter(n for _, x in cells if isinstance(x, list) for n in x if type(n) is int)
    if numbers.keys() - {0, 1} and (commonest := numbers.most_common(1)[0][0]) != 0:
        problem = f"the commonest tag is {commonest}, so 0 may not mean outside"
        raise cells[0][0].error(f"{problem}; write the tags by name, as O, B-TOX and I-TOX")


def _meaning(row: Row, tag: Any) -> tuple[str, str | None]:
    """The tag's position in its span, and the span's kind."""
    if not isinstance(tag, str | int) or not (name := str(tag).strip()) or name.startswith("-"):
        raise row.error(f"cannot read the tag {tag!r:.40}; write O, B-TOX and I-TOX, or 0 and 1")
    if name.isdigit() or name.lower() in ("o", "false", "true"):
        return "O" if name.lower() in ("0", "o", "false") else "I", None
    match = TAG.fullmatch(name)
    return (match["position"], match["kind"]) if match else ("I", name)


def _spans(item: Any, triples: str) -> list[StatedSpan]:
    """One span for each kind that an item has. Doccano writes a start_offset, in UTF-16 units."""
    match item:
        case {"start": start, "end": end} | {"start_offset": start, "end_offset": end}:
            kinds = next((item[key] for key in _KIND_KEYS if item.get(key) is not None), None)
            quote = item["text"] if isinstance(item.get("text"), str) else None
            counts: str | None = UTF16 if "start_offset" in item else CODE_POINTS
        case [start, end] | [start, end, str() | None]:  # [3, 4, 5] is a run of offsets
            kinds, quote, counts = list(item[2:]), None, triples if item[2:] else None
        case _:
            raise TypeError(item)
    # Pandas turns 7 into 7.0 where a column has gaps.
    if not all(type(x) in (int, float) and x % 1 == 0 for x in (start, end)) or start >= end:
        raise ValueError(item)
    listed = kinds if isinstance(kinds, list) and kinds else [kinds]
    names = [str(kind).strip() if isinstance(kind, str | int) else "" for kind in listed]
    return [StatedSpan(int(start), int(end), name or None, quote, counts) for name in names]

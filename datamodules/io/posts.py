"""Tables of posts with spans, with labels or with no gold: the public ones and the user's own."""

import logging
from collections.abc import Collection, Container, Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, gold_spans
from datamodules.io.label_cells import LABEL_HEADERS, names_a_class, single_label
from datamodules.io.options import FileOptions
from datamodules.io.tables import TEXT_HEADERS, Row, read_table
from datamodules.text.spans import parse_ranges, to_offsets, to_ranges

log = logging.getLogger(__name__)

_GOLD_HEADERS: dict[Gold, tuple[str, ...]] = {
    Gold.SPANS: ("spans", "offsets", "toxic_spans"),
    Gold.LABELS: LABEL_HEADERS,
}


def read_posts(
    path: str | Path,
    gold: Gold,
    options: FileOptions | None = None,
    broken_lines: Collection[int] = (),
) -> list[Example]:
    """Read every row that has some of the gold. Without an id column, ids count from 0."""
    columns: dict[str, Sequence[str]] = {"id": ("id",), "text": TEXT_HEADERS} | {
        str(x.name).lower(): _GOLD_HEADERS[x] for x in gold
    }
    if options and options.label_columns:
        columns["labels"] = options.label_columns
    both = gold == Gold.SPANS | Gold.LABELS
    optional = ["id", "spans", "labels"] if both else ["id"]
    rows = list(read_table(path, columns, optional, broken_lines))
    classes = any(names_a_class(row.cells.get("labels", "")) for row in rows)
    examples: dict[str, Example] = {}
    for index, row in enumerate(rows):
        name = new_id(row, row.cells.get("id", str(index)), examples)
        try:
            has_spans = row.cells.get("spans", "").strip() or gold == Gold.SPANS
            spans = gold_spans(_offsets(row)) if has_spans else None
            labels = single_label(row.cells.get("labels", ""), classes)
        except ValueError as error:
            raise row.error(error) from error
        if spans is not None or labels or not gold:
            examples[name] = Example(name, row["text"], spans, labels, classes and bool(labels))
    if not examples:
        raise InputError(f"{path} has a header but no posts")
    if len(examples) < len(rows):
        log.info("%s: %d posts have no label, and are left out", path, len(rows) - len(examples))
    posts = list(examples.values())
    return posts if rows[0].verbatim else _undo_crlf(path, posts)


def new_id(row: Row, cell: str, taken: Container[str]) -> str:
    name = cell.strip()
    if not name or not name.isprintable():
        raise row.error(f"the id {name[:40]!r} is empty or holds a control character")
    if name in taken:
        raise row.error(f"the id {name!r} is repeated")
    return name


def _offsets(row: Row) -> frozenset[int]:
    ranges, length = parse_ranges(row["spans"]), len(row["text"])
    for start, end in ranges:
        if start < 0 or end > length:
            offset = start if start < 0 else end - 1
            raise ValueError(f"offset {offset} lies outside the text of {length} characters")
    return to_offsets(ranges)


def _undo_crlf(path: str | Path, examples: list[Example]) -> list[Example]:
    """Editors and git turn the line breaks inside cells into CRLF too, which shifts the offsets.

    The reading under which more spans fit the words is the one that they were counted in.
    """
    shifted = [e for e in examples if e.offsets and "\r\n" in e.text[: max(e.offsets) + 1]]
    if not shifted or any(e.text.count("\n") > e.text.count("\r\n") for e in examples):
        return examples
    as_saved, undone = _cut_words(shifted), _cut_words(_with_lf(shifted))
    if as_saved == undone:
        raise InputError(
            f"{path}: post {shifted[0].id} has CRLF line breaks, and its offsets could count each "
            "as one character or two; save the file with LF breaks, or as JSON Lines"
        )
    if as_saved < undone:
        return examples
    log.warning(
        "%s: the offsets count a CRLF inside a post as one character; reading it as LF", path
    )
    return _with_lf(examples)


def _with_lf(examples: Iterable[Example]) -> list[Example]:
    return [replace(e, text=e.text.replace("\r\n", "\n")) for e in examples]


def _cut_words(examples: Sequence[Example]) -> int:
    """How many ends of spans lie inside a word or past the text."""
    return sum(
        edge > len(e.text) or (0 < edge < len(e.text) and e.text[edge - 1 : edge + 1].isalnum())
        for e in examples
        for span in to_ranges(e.offsets or ())
        for edge in span
    )

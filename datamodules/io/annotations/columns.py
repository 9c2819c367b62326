"""Tables whose columns hold the gold: ours, Doccano's, and Label Studio's CSV and JSON-MIN."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from datamodules.examples import Gold
from datamodules.io.annotations import span_cells, tokens
from datamodules.io.annotations.annotation import Annotation, post_id
from datamodules.io.annotations.offsets import CODE_POINTS, UTF16
from datamodules.io.label_cells import LABEL_HEADERS
from datamodules.io.options import FileOptions
from datamodules.io.rows import TEXT_HEADERS, MissingColumnError, Row, normal_name

log = logging.getLogger(__name__)

_SPAN_HEADERS = ("spans", "offsets", "toxic_spans", "entities", *tokens.TAG_HEADERS)
_ANNOTATOR_HEADERS = ("annotator", "annotator_id", "rater", "rater_id", "worker", "worker_id")
# The labels of Jigsaw's corpora and of our own models.
_ATTRIBUTES = (
    *("toxic", "toxicity", "severe_toxic", "severe_toxicity", "obscene", "profanity", "threat"),
    *("insult", "identity_hate", "identity_attack", "sexual_explicit", "sexually_explicit"),
)


def headers(gold: Gold, options: FileOptions) -> dict[str, Sequence[str]]:
    """The fields to ask a table for. Each of several label columns is the field `label:NAME`."""
    found: dict[str, Sequence[str]] = {
        "text": [options.text_column] if options.text_column else TEXT_HEADERS,
        "id": [options.id_column or "id"],
        "annotator": _ANNOTATOR_HEADERS,
    }
    if gold:
        found["spans"] = [options.spans_column] if options.spans_column else _SPAN_HEADERS
        found["label"] = (*LABEL_HEADERS, "labels", "cats")
    if Gold.LABELS in gold:
        found |= {f"label:{name}": [name] for name in options.label_columns or _ATTRIBUTES}
    return found


def annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> Iterator[Annotation]:
    spans_field = _spans_field(rows, options) if gold else None
    label_fields = _label_fields(rows, spans_field, options) if Gold.LABELS in gold else []
    if Gold.SPANS not in gold:
        spans_field = None
    cells = [(row, span_cells.parsed(row.value(spans_field or ""))) for row in rows]
    tagged = bool(spans_field) and _holds_tags(cells)
    (tokens.require_zero_outside if tagged else span_cells.refuse_flat_pairs)(cells)
    for index, (row, cell) in enumerate(cells):
        annotator = str(row.value("annotator")) if "annotator" in row and "id" in row else None
        annotation = Annotation(row, post_id(row, index), annotator)
        if spans_field and not _is_unknown(row, cell, gold):
            if tagged:
                annotation.spans = tokens.tagged_spans(row, tokens.tokens_of(row) or [], cell)
            else:
                cell = [] if cell in (None, "") and _is_submitted(row) else cell
                annotation.spans = span_cells.stated_spans(row, cell)
                annotation.counts = _way_of_counting(row, spans_field, cell)
        annotation.labels = {x.removeprefix("label:"): _label(row, x) for x in label_fields}
        yield annotation


def _spans_field(rows: Sequence[Row], options: FileOptions) -> str | None:
    if any("spans" in row for row in rows):
        return "spans"
    if options.spans_column:
        return None
    cells = [(row, span_cells.parsed(row.value("label"))) for row in rows]
    if any(span_cells.is_ranges(cell) for _, cell in cells) or _holds_tags(cells):
        return "label"
    return "label" if all(cell == [] for _, cell in cells) else None


def _holds_tags(cells: Sequence[tuple[Row, Any]]) -> bool:
    """Whether a column has a tag for each token. Offsets beside tokens differ in their number."""
    row, cell = next(((row, cell) for row, cell in cells if cell), cells[0])
    words = tokens.tokens_of(row)
    if words is None or not isinstance(cell, list) or span_cells.is_ranges(cell):
        return False
    if "spans" in row and _column_name(row, "spans") in tokens.TAG_HEADERS:
        return True
    lists = [(row, cell) for row, cell in cells if isinstance(cell, list)]
    return all(len(cell) == len(tokens.tokens_of(row) or ()) for row, cell in lists)


def _column_name(row: Row, field: str) -> str:
    return normal_name(row.header[row.places[field]])


def _label_fields(rows: Sequence[Row], spans_field: str | None, options: FileOptions) -> list[str]:
    present = dict.fromkeys(
        x for row in rows for x in sorted(row.places, key=row.places.__getitem__)
    )
    if options.label_columns:
        for name in options.label_columns:
            if f"label:{name}" not in present:
                raise MissingColumnError(rows[0].file.path, "label", [name], rows[0].header)
        return [f"label:{name}" for name in options.label_columns]
    if "label" in present and spans_field != "label":
        return ["label"]
    if fields := [field for field in present if field.startswith("label:")]:
        log.info(
            "%s: the labels are the columns %s; --data.label_columns names others",
            *(rows[0].file.path, ", ".join(field.removeprefix("label:") for field in fields)),
        )
    return fields


def _is_unknown(row: Row, cell: Any, gold: Gold) -> bool:
    """Where only spans are read, an empty cell is refused later: it may as well mean none."""
    if not (cell is None or (isinstance(cell, str) and not cell.strip())) or _is_submitted(row):
        return False
    return cell is None or gold != Gold.SPANS or "annotation_id" in row.header


def _is_submitted(row: Row) -> bool:
    """Label Studio leaves the cell empty where an annotator marked nothing."""
    return "annotation_id" in row.header and row.as_dict()["annotation_id"] not in (None, "")


def _way_of_counting(row: Row, field: str, cell: Any) -> str | None:
    """Doccano counts as JavaScript does. It writes triples, or objects with a start_offset."""
    first = cell[0] if isinstance(cell, list) and cell else None
    if isinstance(first, dict):
        return UTF16 if "start_offset" in first else CODE_POINTS
    if isinstance(first, list | tuple) and len(first) == 3:
        return UTF16 if _column_name(row, field) in ("label", "labels", "entities") else CODE_POINTS
    return None


def _label(row: Row, field: str) -> Any:
    cell = span_cells.parsed(row.value(field))
    if isinstance(cell, dict) and "choices" in cell:  # several choices in Label Studio
        return cell["choices"]
    if (
        isinstance(cell, str) and "#" in cell and "Comments" in row.header
    ):  # Doccano's CSV joins them
        return [name for name in cell.split("#") if name]
    return cell

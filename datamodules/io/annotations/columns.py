"""Tables whose columns hold the gold: ours, Doccano's, and Label Studio's CSV and JSON-MIN."""

import logging
from collections.abc import Iterator, Sequence
from typing import Any

from datamodules.attributes import ALIASES, ATTRIBUTE_OF, TOXICITY
from datamodules.examples import Gold
from datamodules.io.annotations import span_cells
from datamodules.io.annotations.annotation import Annotation, checked_id
from datamodules.io.formats.objects import DOCCANO_COLUMNS
from datamodules.io.label_cells import LABEL_HEADERS, names_a_class, number_in
from datamodules.io.options import FileOptions
from datamodules.io.rows import MissingColumnError, Row, normal_name

log = logging.getLogger(__name__)

_TAG_HEADERS = ("ner_tags", "tags", "bio_tags")
_SPAN_HEADERS = ("spans", "offsets", "toxic_spans", "entities", *_TAG_HEADERS)
_ANNOTATOR_HEADERS = ("annotator", "annotator_id", "rater", "rater_id", "worker", "worker_id")


def headers(gold: Gold, options: FileOptions) -> dict[str, Sequence[str]]:
    """The fields to ask a table for. Each of several label columns is the field `label:NAME`."""
    found = options.post_columns | {"annotator": _ANNOTATOR_HEADERS}
    if gold:
        found["spans"] = [options.spans_column] if options.spans_column else _SPAN_HEADERS
        found["label"] = (*LABEL_HEADERS, "labels", "cats")
    if Gold.LABELS in gold:
        found["target"] = ["target"]
        found |= {f"label:{name}": [name] for name in options.label_columns or ATTRIBUTE_OF}
    return found


def annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> Iterator[Annotation]:
    field = _spans_field(rows, options) if gold else ""
    labels = _labels(rows, _label_fields(rows, field, options) if Gold.LABELS in gold else {})
    field = field if Gold.SPANS in gold else ""
    cells = [(row, span_cells.parsed(row.value(field))) for row in rows]
    has_tags = bool(field) and _holds_tags(cells)
    (span_cells.require_zero_outside if has_tags else span_cells.refuse_flat_pairs)(cells)
    read_spans = span_cells.tagged if has_tags else span_cells.stated_spans
    for index, (row, cell) in enumerate(cells):
        annotator = str(row.value("annotator")) if "annotator" in row and "id" in row else None
        annotation = Annotation(row, checked_id(row, index), annotator, labels=labels[index])
        if field and (cell := _or_unknown(row, cell, gold)) is not None:
            annotation.spans = read_spans(row, cell)
        yield annotation


def _spans_field(rows: Sequence[Row], options: FileOptions) -> str:
    if options.spans_column or any("spans" in row for row in rows):
        return "spans" if any("spans" in row for row in rows) else ""
    cells = [(row, span_cells.parsed(row.value("label"))) for row in rows]
    has_spans = any(span_cells.is_ranges(cell) for _, cell in cells) or _holds_tags(cells)
    return "label" if has_spans or all(cell == [] for _, cell in cells) else ""


def _holds_tags(cells: Sequence[tuple[Row, Any]]) -> bool:
    """Whether a column has a tag for each token. Offsets beside tokens differ in their number."""
    row, cell = next(((row, cell) for row, cell in cells if cell), cells[0])
    if not (span_cells.tokens_of(row) and isinstance(cell, list)) or span_cells.is_ranges(cell):
        return False
    if "spans" in row and normal_name(row.column("spans")) in _TAG_HEADERS:
        return True
    return all(len(x) == len(span_cells.tokens_of(row)) for row, x in cells if isinstance(x, list))


def _label_fields(rows: Sequence[Row], spans_field: str, options: FileOptions) -> dict[str, str]:
    """The field of each label."""
    path, present = rows[0].file.path, {x: row.places[x] for row in rows for x in row.places}
    in_order = sorted(present, key=present.__getitem__)
    fields = {x.removeprefix("label:"): x for x in in_order if x.startswith("label:")}
    if options.label_columns:
        if missing := [name for name in options.label_columns if name not in fields]:
            raise MissingColumnError(path, missing[:1], rows[0].header, "--data.label_columns")
        return {name: fields[name] for name in options.label_columns}
    if "label" in present and spans_field != "label":
        return {"label": "label"}
    # Beside the subtypes, Civil Comments' target is toxicity. Elsewhere it may name a victim.
    lacks_toxicity = (
        fields and "target" in present and fields.keys().isdisjoint([TOXICITY, *ALIASES[TOXICITY]])
    )
    if lacks_toxicity and not any(names_a_class(str(row.value("target") or "")) for row in rows):
        fields = {"toxicity": "target"} | fields
    if fields:
        log.info("%s has the labels %s; --data.label_columns names others", path, ", ".join(fields))
    return fields


def _labels(rows: Sequence[Row], fields: dict[str, str]) -> list[dict[str, Any]]:
    """Each row's label cells. Jigsaw gives -1 in every column to a post that it did not score."""
    is_doccano = DOCCANO_COLUMNS.issubset(rows[0].header)
    joins = is_doccano and any("#" in str(row.value("label"))[1:] for row in rows)
    labels = [{name: _label(row, field, joins) for name, field in fields.items()} for row in rows]
    if len(fields) < 2 and fields.keys().isdisjoint(ATTRIBUTE_OF):
        return labels
    has_zero = any(number_in(str(cell)) == 0 for x in labels for cell in x.values())  # or -1 is no
    unscored = (has_zero and all(number_in(str(cell)) == -1 for cell in x.values()) for x in labels)
    return [{} if is_unscored else x for x, is_unscored in zip(labels, unscored, strict=True)]


def _label(row: Row, field: str, joins: bool) -> Any:
    """The tools flatten a list of ticked names. Doccano's CSV `joins` them with a hash."""
    cell = span_cells.parsed(row.value(field))
    if isinstance(cell, str | None) and (joins or _is_submitted(row)):
        return (cell.split("#") if joins else [cell]) if cell else []
    return cell["choices"] if isinstance(cell, dict) and "choices" in cell else cell


def _or_unknown(row: Row, cell: Any, gold: Gold) -> Any:
    """Where only spans are read, an empty cell is refused later: it may as well mean none."""
    if not (cell is None or (isinstance(cell, str) and not cell.strip())):
        return cell
    if "annotation_id" in row.header:
        return [] if _is_submitted(row) else None
    return cell if gold == Gold.SPANS else None


def _is_submitted(row: Row) -> bool:
    """Label Studio leaves the cell empty where an annotator marked nothing."""
    return "annotation_id" in row.header and row.as_dict()["annotation_id"] not in (None, "")

"""Label Studio's JSON export: tasks, each with the annotations of any number of people."""

from collections.abc import Iterator, Sequence
from typing import Any

from datamodules.examples import Gold
from datamodules.io.annotations.annotation import NOT_ANNOTATED, Annotation, post_id
from datamodules.io.annotations.offsets import CODE_POINTS
from datamodules.io.annotations.span_cells import stated_spans
from datamodules.io.options import FileOptions
from datamodules.io.rows import MissingColumnError, Row

Object = dict[str, Any]


def is_export(rows: Sequence[Row]) -> bool:
    for task in map(Row.as_dict, rows):
        for part in ("annotations", "completions", "predictions"):
            items = task.get(part)
            if isinstance(items, list) and items and isinstance(items[0], dict):
                return "result" in items[0]
    return False


def annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> Iterator[Annotation]:
    """A model's predictions are no annotations. The controls' names stand for columns."""
    results = [x for row in rows for work in _submitted(row) for x in _results(row, work)]
    span_controls = _controls(
        rows, results, "labels", options.spans_column and [options.spans_column]
    )
    choice_controls = _controls(rows, results, "choices", options.label_columns)
    if len({str(x.get("to_name")) for x in results if x.get("from_name") in span_controls}) > 1:
        raise rows[0].error(
            f"the controls {span_controls} mark different texts; name one with "
            "--data.spans_column, and its text with --data.text_column"
        )
    is_blank = not any(work.get("result") for row in rows for work in _submitted(row))
    has_spans = Gold.SPANS in gold and (span_controls or is_blank)
    for index, row in enumerate(rows):
        name, submitted = post_id(row, index), _submitted(row)
        if not submitted:
            yield Annotation(row, name, left_out=NOT_ANNOTATED)
        for number, work in enumerate(submitted):
            annotation = Annotation(row, name, f"{index}.{number}", left_out=_why_left_out(work))
            values = [(x.get("from_name"), x["value"]) for x in _results(row, work)]
            if has_spans and not annotation.left_out:
                regions = [value for control, value in values if control in span_controls]
                annotation.spans, annotation.counts = stated_spans(row, regions), CODE_POINTS
            if Gold.LABELS in gold:
                chosen = {control: value.get("choices") for control, value in values}
                annotation.labels = {x: chosen.get(x) or [] for x in choice_controls}
            yield annotation


def _submitted(row: Row) -> list[Object]:
    task = row.as_dict()
    return _objects(row, task.get("annotations") or task.get("completions"))


def _results(row: Row, work: Object) -> list[Object]:
    """Its spans, and its choices for the whole post. Relations and notes are of no use here."""
    return [result for result in _objects(row, work.get("result")) if _kind_of(result)]


def _kind_of(result: Object) -> str | None:
    value = result.get("value")
    if not isinstance(value, dict) or not isinstance(result.get("from_name"), str):
        return None
    kind = "labels" if "start" in value else "choices"
    return kind if kind in value else None


def _objects(row: Row, value: Any) -> list[Object]:
    if value is None:
        return []
    if not isinstance(value, list) or not all(isinstance(item, dict) for item in value):
        raise row.error("not a task as Label Studio writes it; export the project as JSON")
    return value


def _controls(
    rows: Sequence[Row], results: Sequence[Object], kind: str, named: Sequence[str] | None
) -> list[str]:
    found = list(dict.fromkeys(x["from_name"] for x in results if _kind_of(x) == kind))
    for name in named or ():
        if found and name not in found:
            field = "spans" if kind == "labels" else "label"
            raise MissingColumnError(rows[0].file.path, field, [name], found)
    return list(named) if named and found else found


def _why_left_out(work: Object) -> str | None:
    if work.get("was_cancelled") or work.get("skipped"):
        return "cancelled"
    reviews = work["reviews"] if isinstance(work.get("reviews"), list) else []
    verdicts = [x for x in reviews if isinstance(x, dict)]
    latest = max(reversed(verdicts), key=lambda x: str(x.get("created_at", "")), default={})
    rejected = latest.get("accepted") is False or work.get("last_action") == "rejected"
    return "rejected" if rejected else None

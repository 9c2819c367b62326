"""Label Studio's JSON export: tasks, each with the annotations of any number of people."""

from collections.abc import Iterator, Sequence
from typing import Any

from datamodules.examples import Gold
from datamodules.io.annotations.annotation import NOT_ANNOTATED, Annotation, checked_id, objects
from datamodules.io.annotations.span_cells import stated_spans
from datamodules.io.formats.objects import TASK_PARTS
from datamodules.io.options import FileOptions
from datamodules.io.rows import MissingColumnError, Row

Object = dict[str, Any]


def is_export(rows: Sequence[Row]) -> bool:
    parts = (task.get(part) for task in map(Row.as_dict, rows) for part in TASK_PARTS)
    firsts = (items[0] for items in parts if isinstance(items, list) and items)
    return next(("result" in first for first in firsts if isinstance(first, dict)), False)


def annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> Iterator[Annotation]:
    """A model's predictions are no annotations. The controls' names stand for columns."""
    span_controls = _controls(rows, "labels", options.spans_column and [options.spans_column])
    choice_controls = _controls(rows, "choices", options.label_columns)
    if len(set(span_controls.values())) > 1:
        raise rows[0].error(
            f"the controls {list(span_controls)} mark different texts; name one with "
            "--data.spans_column, and its text with --data.text_column"
        )
    is_blank = not any(work.get("result") for row in rows for work in _submitted(row))
    has_spans = Gold.SPANS in gold and (span_controls or is_blank)
    for index, row in enumerate(rows):
        name, submitted = checked_id(row, index), _submitted(row)
        if not submitted:
            yield Annotation(row, name, left_out=NOT_ANNOTATED)
        has_truth = any(x.get("ground_truth") and not _why_left_out(row, x) for x in submitted)
        for number, work in enumerate(submitted):
            overruled = "overruled" if has_truth and not work.get("ground_truth") else None
            left_out = _why_left_out(row, work) or overruled
            annotation = Annotation(row, name, f"{index}.{number}", left_out=left_out)
            if has_spans and not left_out:
                regions = _results(row, work, "labels")
                cell = [x["value"] for x in regions if x["from_name"] in span_controls]
                annotation.spans = stated_spans(row, cell)
            if Gold.LABELS in gold:
                choices = _results(row, work, "choices")
                chosen = {x["from_name"]: x["value"]["choices"] for x in choices}
                annotation.labels = {x: chosen.get(x) or [] for x in choice_controls}
            yield annotation


def _submitted(row: Row) -> list[Object]:
    task = row.as_dict()
    return objects(row, task.get("annotations") or task.get("completions"))


def _results(row: Row, work: Object, kind: str) -> Iterator[Object]:
    """Its "labels", which are spans, or its "choices" for the whole post."""
    for result in objects(row, work.get("result")):
        value, has_control = result.get("value"), isinstance(result.get("from_name"), str)
        is_of_kind = isinstance(value, dict) and kind in value
        if has_control and is_of_kind and ("start" in result["value"]) == (kind == "labels"):
            yield result


def _controls(rows: Sequence[Row], kind: str, named: Sequence[str] | None) -> dict[str, str]:
    """The names of the controls to read, each with that of the text that it is about."""
    results = (x for row in rows for work in _submitted(row) for x in _results(row, work, kind))
    found = {x["from_name"]: str(x.get("to_name")) for x in results}
    if found and (missing := [name for name in named or () if name not in found]):
        flag = "--data.spans_column" if kind == "labels" else "--data.label_columns"
        raise MissingColumnError(rows[0].file.path, missing[:1], list(found), flag)
    return {name: found[name] for name in named or found if found}


def _why_left_out(row: Row, work: Object) -> str | None:
    if work.get("was_cancelled") or work.get("skipped"):
        return "cancelled"
    reviews = reversed(objects(row, work.get("reviews")))
    latest: Object = max(reviews, key=lambda x: str(x.get("created_at", "")), default={})
    rejected = latest.get("accepted") is False or work.get("last_action") == "rejected"
    return "rejected" if rejected else None

"""Prodigy's `db-out`: a line for each answer that an annotator gave to a task."""

from collections.abc import Iterator, Sequence
from typing import Any

from datamodules.examples import Gold
from datamodules.io.annotations.annotation import NOT_ANNOTATED, Annotation, post_id
from datamodules.io.annotations.offsets import CODE_POINTS
from datamodules.io.annotations.span_cells import stated_spans
from datamodules.io.options import FileOptions
from datamodules.io.rows import Row

_ANSWERS = ("accept", "reject", "ignore")
_WHY_LEFT_OUT = {"accept": None, "reject": "rejected", "ignore": "ignored"}


def is_export(rows: Sequence[Row]) -> bool:
    return any(row.verbatim and row.as_dict().get("answer") in _ANSWERS for row in rows)


def annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> Iterator[Annotation]:
    """Lines with the same text are answers about one post."""
    ids: dict[str, str] = {}
    has_spans = Gold.SPANS in gold and any("spans" in row for row in rows)
    for index, row in enumerate(rows):
        task = row.as_dict()
        name = post_id(row, index) if "id" in row else ids.setdefault(row["text"], str(index))
        annotator = str(task.get("_annotator_id") or task.get("_session_id") or "")
        annotation = Annotation(row, name, annotator, left_out=_why_left_out(task))
        if has_spans and not annotation.left_out and _is_about_spans(row, task):
            annotation.spans = stated_spans(row, _accepted(row.value("spans") or []))
            annotation.counts = CODE_POINTS
        if Gold.LABELS in gold:
            annotation.labels = _labels(task, options.label_columns)
        yield annotation


def _why_left_out(task: dict[str, Any]) -> str | None:
    if task.get("answer") not in _ANSWERS:
        return NOT_ANNOTATED
    if task["answer"] == "reject" and _is_yes_or_no(task):
        return None
    return _WHY_LEFT_OUT[task["answer"]]


def _is_yes_or_no(task: dict[str, Any]) -> bool:
    """Whether the task asks if its one label fits. To reject it is then to say no."""
    asks_more = "spans" in task or "options" in task or "accept" in task
    return isinstance(task.get("label"), str) and not asks_more


def _is_about_spans(row: Row, task: dict[str, Any]) -> bool:
    """A task in which nothing was marked may have no "spans" at all."""
    if task.get("_view_id") in ("ner", "spans"):
        raise row.error(
            "this answer is about one suggested span, and says nothing of the rest of the post; "
            "export a dataset of ner.manual, ner.correct or spans.manual"
        )
    is_about_labels = _is_yes_or_no(task) or "accept" in task
    return "spans" in row or "tokens" in task or not is_about_labels


def _accepted(spans: Any) -> Any:
    if not isinstance(spans, list):
        return spans
    return [x for x in spans if not isinstance(x, dict) or x.get("answer", "accept") == "accept"]


def _labels(task: dict[str, Any], named: Sequence[str] | None) -> dict[str, Any]:
    if _is_yes_or_no(task):
        is_wanted = not named or task["label"] in named
        return {task["label"]: task.get("answer") == "accept"} if is_wanted else {}
    return {"accept": task["accept"]} if "accept" in task else {}

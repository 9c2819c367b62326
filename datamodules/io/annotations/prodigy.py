"""Prodigy's `db-out`: a line for each answer that an annotator gave to a task."""

from collections.abc import Iterator, Sequence
from typing import Any

from datamodules.examples import Gold
from datamodules.io.annotations.annotation import NOT_ANNOTATED, Annotation, checked_id, objects
from datamodules.io.annotations.span_cells import stated_spans
from datamodules.io.options import FileOptions
from datamodules.io.rows import Row

_WHY_LEFT_OUT = {"accept": None, "reject": "rejected", "ignore": "ignored"}


def is_export(rows: Sequence[Row]) -> bool:
    return any(row.verbatim and str(row.as_dict().get("answer")) in _WHY_LEFT_OUT for row in rows)


def annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> Iterator[Annotation]:
    """Lines with the same text are answers about one post."""
    ids: dict[str, str] = {}
    has_spans = Gold.SPANS in gold and any("spans" in row for row in rows)
    for index, row in enumerate(rows):
        task = row.as_dict()
        name = checked_id(row, index) if "id" in row else ids.setdefault(row["text"], str(index))
        annotator = str(task.get("_annotator_id") or task.get("_session_id") or "")
        annotation, answer = Annotation(row, name, annotator), str(task.get("answer"))
        view = task.get("view_id") or task.get("_view_id")  # a review names what it reviews
        can_mark = view not in ("classification", "choice")  # where spans are only highlights
        asks_more = "options" in task or "accept" in task or (can_mark and "spans" in row)
        is_yes_or_no = isinstance(task.get("label"), str) and not asks_more
        if not (is_yes_or_no and answer == "reject"):  # which is to say no
            annotation.left_out = _WHY_LEFT_OUT.get(answer, NOT_ANNOTATED)
        has_labels = is_yes_or_no or "accept" in task
        is_about_spans = can_mark and ("spans" in row or "tokens" in task or not has_labels)
        if has_spans and is_about_spans and not annotation.left_out:
            annotation.spans = stated_spans(row, _spans(row, view))
        if Gold.LABELS in gold and has_labels:
            labels = {task["label"]: answer == "accept"} if is_yes_or_no else _chosen(row)
            named = [*(options.label_columns or labels), "accept"]
            annotation.labels = {label: labels[label] for label in labels if label in named}
        yield annotation


def _spans(row: Row, view: object) -> Any:
    """A task in which nothing was marked may have no spans at all."""
    if view in ("ner", "spans"):
        raise row.error(
            "this answer is about one suggested span, and says nothing of the rest of the post; "
            "export a dataset of ner.manual, ner.correct or spans.manual"
        )
    if isinstance(spans := row.value("spans") or [], list):
        spans = [x for x in spans if not isinstance(x, dict) or x.get("answer") in (None, "accept")]
    return spans


def _chosen(row: Row) -> dict[str, Any]:
    """Where several options could be ticked, each one that was shown is a label."""
    task = row.as_dict()
    config, ticked = task.get("config"), task["accept"]
    is_multiple = isinstance(config, dict) and config.get("choice_style") == "multiple"
    if not (is_multiple and isinstance(ticked, list) and task.get("options")):
        return {"accept": ticked}
    return {str(x.get("id")): x.get("id") in ticked for x in objects(row, task["options"])}

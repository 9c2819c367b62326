"""One annotator's work on one post, as the file states it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from datamodules.io.rows import Row

NOT_ANNOTATED = "not annotated"
CODE_POINTS, UTF16 = "code points", "UTF-16 units"


class StatedSpan(NamedTuple):
    """A span whose offsets are not checked yet."""

    start: int
    end: int
    kind: str | None = None
    quote: str | None = None  # its text, where the file gives that
    counts: str | None = None  # its tool's way; None for our own notations, always code points


@dataclass(slots=True)
class Annotation:
    """Every row gives at least one, even if nobody annotated it."""

    row: Row
    post: str
    annotator: str | None = None  # where a post may have several annotations
    spans: list[StatedSpan] | None = None  # None where it says nothing about spans
    labels: dict[str, Any] = field(default_factory=dict)  # the file's cells, and later their values
    left_out: str | None = None  # why it does not count, such as "rejected"


def checked_id(row: Row, default: int | None = None) -> str:
    """The row's id, or `default` if it has none."""
    name = str(default) if default is not None and row.value("id") is None else row["id"].strip()
    if not name or not name.isprintable():
        raise row.error(f"the id {name[:40]!r} is empty or holds a control character")
    return name


def objects(row: Row, value: Any) -> list[dict[str, Any]]:
    """A part of a task that must be a list of objects, if it is there."""
    if not isinstance(items := value or [], list) or not all(isinstance(x, dict) for x in items):
        raise row.error("not a task as its tool writes it; export the project again, as JSON")
    return items

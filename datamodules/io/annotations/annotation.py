"""One annotator's work on one post, as the file states it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from datamodules.io.rows import Row

NOT_ANNOTATED = "not annotated"


class StatedSpan(NamedTuple):
    """A span whose offsets are not checked yet. `quote` is its text, where the file gives that."""

    start: int
    end: int
    kind: str | None = None
    quote: str | None = None


@dataclass(slots=True)
class Annotation:
    """Every row gives at least one, even if nobody annotated it.

    Attributes:
        post: The post's id.
        annotator: Who made it, in a format that may have several annotations of one post.
        spans: None where it says nothing about spans.
        labels: Each label column's cell, as the file has it.
        counts: How the tool that wrote it counts offsets. None for our own plain offsets and
            pairs, which count code points and nothing else.
        left_out: Why it does not count, such as "rejected".
    """

    row: Row
    post: str
    annotator: str | None = None
    spans: list[StatedSpan] | None = None
    labels: dict[str, Any] = field(default_factory=dict)
    counts: str | None = None
    left_out: str | None = None


def post_id(row: Row, default: int) -> str:
    return str(default) if row.value("id") is None else checked_id(row)


def checked_id(row: Row) -> str:
    name = row["id"].strip()
    if not name or not name.isprintable():
        raise row.error(f"the id {name[:40]!r} is empty or holds a control character")
    return name

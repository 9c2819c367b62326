"""One annotator's work on one post, as the file states it."""

from collections import Counter
from collections.abc import Iterable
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
        annotator: Who made it, in a format that may have several annotations of one post.
        spans: None where it says nothing about spans.
        labels: Each label column's cell as the file has it, and later its value.
        counts: How its tool counts offsets. None for our own, which are always code points.
        left_out: Why it does not count, such as "rejected".
    """

    row: Row
    post: str
    annotator: str | None = None
    spans: list[StatedSpan] | None = None
    labels: dict[str, Any] = field(default_factory=dict)
    counts: str | None = None
    left_out: str | None = None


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


def usual_spellings(names: Iterable[str], preferred: Iterable[str] = ()) -> dict[str, str]:
    """Names that differ only in case are one. Each gets its preferred or commonest spelling."""
    by_use = [name for name, _ in Counter(names).most_common()]
    usual = {name.casefold(): name for name in reversed([*preferred, *by_use])}
    return {name: usual[name.casefold()] for name in by_use}

"""The columns that people read, shared by the terminal, Markdown and the page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from zoo.metrics.bootstrap import RESAMPLES
from zoo.reports.leaderboard.rows import Row

LEGEND = (
    "F1 is with tuned decoding for taggers, and macro-F1 for classifiers. Native is the paper's "
    "own decoding, and only it compares with Paper, a published score that we did not measure. "
    f"Intervals and p come from {RESAMPLES:,} resamples of the posts; p is a two-sided paired test "
    "against the best row, not corrected for the number of rows. Seeds gives the mean F1 and its "
    "standard deviation. Rescored rows are scored again from their predictions, and recorded "
    "ones show the score in their run record. A table is an encoder's embedding table, used as "
    "word vectors. Times compare only on the same device."
)


class Column(NamedTuple):
    """`field` is what the column sorts by."""

    title: str
    field: str
    show: Callable[[Row], str]
    numeric: bool = True


def percent(share: float | None, digits: int = 2) -> str:
    return "" if share is None else f"{100 * share:.{digits}f}"


def _score(title: str, field: str) -> Column:
    return Column(title, field, lambda row: percent(getattr(row, field)))


def _interval(title: str, field: str) -> Column:
    def show(row: Row) -> str:
        ends = (getattr(row, f"{field}_{end}") for end in ("low", "high"))
        return "–".join(percent(end, 1) for end in ends if end is not None)

    return Column(title, f"{field}_low", show)


def _number(title: str, field: str, show: Callable[[float], str]) -> Column:
    return Column(title, field, lambda row: "" if (x := getattr(row, field)) is None else show(x))


def _text(title: str, field: str) -> Column:
    return Column(title, field, lambda row: getattr(row, field), numeric=False)


def _seeds(title: str, field: str) -> Column:
    def show(row: Row) -> str:
        mean, sd = (percent(getattr(row, f"{field}_{part}")) for part in ("mean", "sd"))
        return mean and f"{mean} ± {sd} ({row.seeds})"

    return Column(title, f"{field}_mean", show)


_COLUMNS = (
    _number("#", "rank", str),
    _text("Run", "name"),
    _score("F1", "f1"),
    _interval("95% interval", "f1"),
    _number("p", "p_value", lambda p: f"{p:.3f}"),
    _score("Native", "native_f1"),
    _interval("Native 95%", "native_f1"),
    _score("Paper", "paper_f1"),
    _score("Precision", "precision"),
    _score("Recall", "recall"),
    _score("Accuracy", "accuracy"),
    _score("Paper accuracy", "paper_accuracy"),
    _seeds("Seeds", "f1"),
    _seeds("Native seeds", "native_f1"),
    _number("Parameters", "parameters", lambda n: f"{n / 1e6:.0f}M" if n >= 1e7 else f"{n:,.0f}"),
    _number("Training", "training_seconds", lambda s: f"{s / 60:.1f} min"),
    _number("Posts/s", "posts_per_second", lambda n: f"{n:,.0f}" if n >= 10 else f"{n:.1f}"),
    _text("Device", "device"),
    _text("Score", "source"),
    _text("Backbone", "backbone"),
    _text("Extra data", "extra_data"),
    _text("Note", "note"),
)


def columns_for(rows: Sequence[Row]) -> list[Column]:
    """Those in which any row has something."""
    return [column for column in _COLUMNS if any(map(column.show, rows))]

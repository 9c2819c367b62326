"""The columns that people read, shared by the terminal, Markdown, LaTeX and the page."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from datamodules.errors import InputError
from zoo.metrics.bootstrap import RESAMPLES
from zoo.reports.leaderboard.rows import Row
from zoo.reports.leaderboard.settings import format_settings
from zoo.reports.summary import percent


class Column(NamedTuple):
    """`field` is what the column sorts by, and `meaning` is its sentence in the legend."""

    title: str
    field: str
    show: Callable[[Row], str]
    numeric: bool = True
    meaning: str = ""


def signed(share: float) -> str:
    return f"{100 * share:+.2f}"


def format_p(p: float) -> str:
    return f"{p:.3f}"


def format_speed(posts_per_second: float) -> str:
    return f"{posts_per_second:,.0f}" if posts_per_second >= 10 else f"{posts_per_second:.1f}"


def _score(title: str, field: str, meaning: str = "") -> Column:
    return _number(title, field, percent, meaning)


def _number(title: str, field: str, show: Callable[[float], str], meaning: str = "") -> Column:
    def cell(row: Row) -> str:
        return "" if (value := getattr(row, field)) is None else show(value)

    return Column(title, field, cell, meaning=meaning)


def _text(title: str, field: str, meaning: str = "") -> Column:
    return Column(title, field, lambda row: getattr(row, field), False, meaning)


def _interval(title: str, field: str, meaning: str = "") -> Column:
    def cell(row: Row) -> str:
        ends = (getattr(row, f"{field}_{end}") for end in ("low", "high"))
        return "–".join(percent(end, 1) for end in ends if end is not None)

    return Column(title, f"{field}_low", cell, meaning=meaning)


def _difference_interval(row: Row) -> str:
    return " to ".join(
        signed(x) for x in (row.difference_low, row.difference_high) if x is not None
    )


def _seeds(row: Row) -> str:
    if not row.seeds:
        return "1" if row.rank else ""
    if row._is_mean:
        return f"{row.seeds} (SD {percent(row.f1_sd)})"
    return f"1 of {row.seeds} (mean {percent(row.f1_mean)}, SD {percent(row.f1_sd)})"


def _native_seeds(row: Row) -> str:
    mean = percent(row.native_f1_mean)
    return mean and f"mean {mean}, SD {percent(row.native_f1_sd)}"


def _parameters(count: float) -> str:
    return f"{count / 1e6:.0f}M" if count >= 1e7 else f"{count:,.0f}"


COLUMNS = {
    "rank": _number("#", "rank", str),
    "run": _text("Run", "name"),
    "f1": _score(
        "F1",
        "f1",
        "F1 is a tagger's character F1 with decoding tuned on validation, and a classifier's "
        "macro-F1.",
    ),
    "seeds": Column(
        "Seeds",
        "seeds",
        _seeds,
        meaning="Seeds says over how many seeds F1 is a mean, with its standard deviation.",
    ),
    "spread": _score("SD", "f1_sd", "SD is the standard deviation of F1 over a recipe's seeds."),
    "interval": _interval(
        "95% interval", "f1", f"Intervals come from {RESAMPLES:,} resamples of the posts."
    ),
    "difference": _number("Difference", "difference", signed),
    "difference_interval": Column("Its 95% interval", "difference_low", _difference_interval),
    "p": _number(
        "p",
        "p_value",
        format_p,
        "p is from a two-sided paired test, and is not corrected for the number of rows.",
    ),
    "native": _score("Native", "native_f1", "Native is a tagger's F1 with its paper's decoding."),
    "native_interval": _interval("Native 95%", "native_f1"),
    "paper": _score(
        "Paper", "paper_f1", "Paper is a published score. For a tagger, compare it with Native."
    ),
    "precision": _score("Precision", "precision"),
    "recall": _score("Recall", "recall"),
    "accuracy": _score("Accuracy", "accuracy"),
    "paper_accuracy": _score("Paper accuracy", "paper_accuracy"),
    "native_seeds": Column("Native over seeds", "native_f1_mean", _native_seeds),
    "parameters": _number("Parameters", "parameters", _parameters),
    "loads_as": _text("Loads as", "shipped_as", "Loads as is the name of a shipped model."),
    "speed": _number(
        "Posts/s",
        "shipped_posts_per_second",
        format_speed,
        "Posts/s is given for the shipped models alone, which were measured in one run.",
    ),
    "training": _number(
        "Training",
        "training_seconds",
        lambda seconds: f"{seconds / 60:.1f} min",
        "Training times are rough, and compare only on the same device.",
    ),
    "device": _text("Device", "device"),
    "source": _text(
        "Score",
        "source",
        "A rescored row is scored again from its predictions, and a recorded one shows the score "
        "in its run record.",
    ),
    "backbone": _text(
        "Backbone", "backbone", "A table is an encoder's embedding table, used as word vectors."
    ),
    "extra_data": _text("Extra data", "extra_data"),
    "settings": Column("Settings", "settings", lambda row: format_settings(row.settings), False),
    "note": _text("Note", "note"),
}
USUAL = "f1 seeds interval native paper paper_accuracy"
FOR_DIFFERENCES = "f1 seeds difference difference_interval p"
DETAILS = {
    "Scores": "f1 interval difference difference_interval p precision recall accuracy source",
    "Seeds and papers": "seeds native native_interval native_seeds paper paper_accuracy note",
    "Cost and parts": "parameters loads_as speed training device backbone extra_data settings",
}
"""The other columns by topic, since a screen has no room for them side by side."""


def parse_columns(words: Sequence[str]) -> tuple[str, ...]:
    """Names, set apart by spaces or commas. `all` is every column."""
    names = [name.strip().lower() for word in words for name in word.split(",") if name.strip()]
    for name in names:
        if name not in ("all", *COLUMNS):
            raise InputError(f"{name!r} is no column; --columns takes all, {', '.join(COLUMNS)}")
    return tuple(COLUMNS if "all" in names else names)

"""The rows' intervals, their paired differences, and their means over seeds."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from statistics import fmean, stdev

import numpy as np

from zoo.metrics.bootstrap import interval, p_value, resampled_totals
from zoo.reports.leaderboard.rows import Row

_AVERAGED = ("f1", "native_f1", "precision", "recall", "accuracy")


def rank(rows: Sequence[Row]) -> list[Row]:
    """Number the rows, and return them best first."""
    ranked = sorted(rows, key=lambda row: (-(row.f1 or 0), row.name))
    for place, row in enumerate(ranked, 1):
        row.rank = place
    return ranked


def resample(rows: Sequence[Row]) -> None:
    """Score all rows that have predictions on the same resamples, and give them intervals."""
    scored = [(row, key, x) for row in rows for key, x in row._outcomes.items()]
    if not scored:
        return
    task = scored[0][0]._task
    assert task is not None
    resampled = task.f1_of_totals(resampled_totals([outcomes for _, _, outcomes in scored]))
    for (row, key, _), samples in zip(scored, resampled, strict=True):
        row._samples[key] = samples
    for row in rows:
        _add_intervals(row)


def paired_difference(row: Row, other: Row) -> tuple[float, float, float, float] | None:
    """The first F1 minus the second, the ends of its interval, and p. It takes predictions."""
    if row is other or not (row._samples and other._samples):
        return None
    own, theirs = _compared_score(row), _compared_score(other)
    gaps = row._samples[own] - other._samples[theirs]
    return getattr(row, own) - getattr(other, theirs), *interval(gaps), p_value(gaps)


def use_native_scores(rows: Sequence[Row]) -> None:
    """Take differences between native scores. A row with only a tuned one then has none."""
    for row in rows:
        row._compares_native = True
        if _compared_score(row) not in row._samples:
            row._samples = {}


def compare(rows: Sequence[Row], other: Row) -> None:
    """Give each row its paired difference from one of them."""
    for row in rows:
        found = paired_difference(row, other) or (None, None, None, None)
        row.difference, row.difference_low, row.difference_high, row.p_value = found


def by_recipe(rows: Sequence[Row]) -> list[list[Row]]:
    """The rows in groups that differ only in their seed, each in order of name.

    A run that repeats a seed of its group adds nothing to the spread, and so stands alone.
    """
    recipes: dict[tuple[bool, str], dict[str, Row]] = defaultdict(dict)
    alone = []
    for row in sorted(rows, key=lambda row: row.name):
        if recipes[row.published, row._recipe].setdefault(row._seed, row) is not row:
            alone.append([row])
    return [list(seeds.values()) for seeds in recipes.values()] + alone


def add_seeds(rows: Sequence[Row]) -> None:
    """Give each run the mean and the standard deviation over the seeds of its recipe."""
    for runs in (runs for runs in by_recipe(rows) if len(runs) > 1):
        for row in runs:
            row.seeds = len(runs)
            row.f1_mean, row.f1_sd = _spread([run.f1 for run in runs])
            row.native_f1_mean, row.native_f1_sd = _spread([run.native_f1 for run in runs])


def mean_row(runs: Sequence[Row]) -> Row:
    """A new row for one group of seeds, under the name of its first run."""
    row = replace(runs[0])
    if len(runs) == 1:
        return row
    for field in (*_AVERAGED, "_f1_without_them"):
        setattr(row, field, _spread([getattr(run, field) for run in runs])[0])
    row._samples = {
        key: np.mean([run._samples[key] for run in runs], axis=0)
        for key in row._samples
        if all(key in run._samples for run in runs)
    }
    _add_intervals(row)
    row._is_mean = True
    notes = (run.note.replace(run.learned_note, row.learned_note) for run in runs)
    row.note = "; ".join(dict.fromkeys(x for note in notes for x in note.split("; ") if x))
    return row


def _compared_score(row: Row) -> str:
    return "native_f1" if row._compares_native and row._has_decoder else "f1"


def _add_intervals(row: Row) -> None:
    ends = {key: interval(samples) for key, samples in row._samples.items()}
    row.f1_low, row.f1_high = ends.get("f1", (None, None))
    row.native_f1_low, row.native_f1_high = ends.get("native_f1", (None, None))


def _spread(scores: list[float | None]) -> tuple[float | None, float | None]:
    known = [score for score in scores if score is not None]
    return (fmean(known), stdev(known)) if len(known) == len(scores) else (None, None)

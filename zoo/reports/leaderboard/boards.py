"""Ranking the rows on one set of posts, with their statistics and the published scores."""

import json
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from importlib import resources
from statistics import fmean, stdev
from typing import Any

from zoo.metrics.bootstrap import interval, p_value, resampled_totals
from zoo.reports.leaderboard.rows import Posts, Row, baseline_row


@dataclass
class Board:
    dataset: str
    posts: Posts
    rows: list[Row]
    baseline: Row
    references: list[Row]
    """Published scores that stand beside no row, and systems that were not run."""

    @property
    def title(self) -> str:
        split = "test" if self.posts.split == "test" else "validation"
        return f"{self.dataset}, {split} ({self.posts.size:,} posts, {self.posts.sha256[:8]})"


def make_boards(rows: Mapping[Posts, list[Row]]) -> list[Board]:
    """Those with the user's runs come first."""
    listing = resources.files(__package__).joinpath("references.json").read_bytes()
    references = {(x["split"], x["posts_sha256"]): x["systems"] for x in json.loads(listing)}
    boards = []
    for posts, group in rows.items():
        ranked = sorted(group, key=lambda row: (-(row.f1 or 0), row.name))
        for rank, row in enumerate(ranked, 1):
            row.rank = rank
        baseline = baseline_row(ranked)
        _add_intervals([*ranked, baseline])
        _add_seeds(ranked)
        systems = references.get((posts.split, posts.sha256), [])
        boards.append(Board(group[0]._dataset, posts, ranked, baseline, _place(systems, ranked)))
    return sorted(
        boards,
        key=lambda b: (all(x.published for x in b.rows), b.posts.split, -len(b.rows), b.title),
    )


def _add_intervals(ranked: list[Row]) -> None:
    """Where the best row has only a recorded score, nothing can be tested against it."""
    scored = [(row, key, x) for row in ranked for key, x in row._outcomes.items()]
    if not scored:
        return
    task = scored[0][0]._task
    assert task is not None
    resampled = task.f1_of_totals(resampled_totals([outcomes for _, _, outcomes in scored]))
    for (row, key, _), samples in zip(scored, resampled, strict=True):
        if key == "native_f1":
            row.native_f1_low, row.native_f1_high = interval(samples)
            continue
        row.f1_low, row.f1_high = interval(samples)
        if ranked[0]._outcomes and row is not ranked[0]:
            row.p_value = p_value(resampled[0] - samples)


def _add_seeds(rows: list[Row]) -> None:
    """Of runs that repeat a seed too, the first by name counts."""
    by_recipe: dict[str, dict[str, Row]] = defaultdict(dict)
    for row in sorted(rows, key=lambda row: row.name):
        by_recipe[row._recipe].setdefault(row._seed, row)
    for row in rows:
        if len(runs := by_recipe[row._recipe].values()) > 1:
            row.seeds = len(runs)
            row.f1_mean, row.f1_sd = _spread([run.f1 for run in runs])
            row.native_f1_mean, row.native_f1_sd = _spread([run.native_f1 for run in runs])


def _spread(scores: list[float | None]) -> tuple[float | None, float | None]:
    known = [score for score in scores if score is not None]
    return (fmean(known), stdev(known)) if len(known) == len(scores) else (None, None)


def _place(systems: list[dict[str, Any]], rows: list[Row]) -> list[Row]:
    """Put each published score beside our run of that system. Returns the others as rows."""
    ours, others = {row.name: row for row in rows if row.published}, []
    for system in systems:
        row = ours.get(system.get("run", ""))
        if row is None:
            row = Row(system["name"], "not run" if "not_run" in system else "reference")
            row.add_note(system["source"])
            others.append(row)
        row.paper_f1, row.paper_accuracy = (
            round(system[key] / 100, 6) if key in system else None for key in ("f1", "accuracy")
        )
        row.add_note(system.get("note", ""))
        row.add_note(system.get("not_run", ""))
    return sorted(others, key=lambda row: -(row.paper_f1 or 0))

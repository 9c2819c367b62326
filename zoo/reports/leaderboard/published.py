"""What `published.yaml` adds to a board: the roles of the zoo's runs, and the papers' scores."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import resources
from statistics import harmonic_mean
from typing import Any

import yaml

from zoo.reports.leaderboard.rows import Posts, Row


def describe_published(rows: Sequence[Row]) -> None:
    """Mark the main systems and the ablations among the zoo's runs, and name their stand-ins."""
    facts = _facts()
    for row in (row for row in rows if row.published):
        row.main = bool(row.shipped_as) or _matches(row, facts["main"])
        row.ablation = not row.main and _matches(row, facts["ablations"])
        row.stand_ins = [name for name, runs in facts["stand_ins"].items() if _matches(row, runs)]


def place_papers(posts: Posts, rows: Sequence[Row], baseline: Row) -> list[Row]:
    """Put each published score beside our run of that system. Returns the others as rows."""
    ours = {row.name: row for row in rows if row.published} | {baseline.name: baseline}
    references = []
    for source, system in _systems(posts):
        if (row := ours.get(system.get("run", ""))) is None:
            kind = "not run" if "not_run" in system else "reference"
            row = Row(system["name"], kind, note=f"from {source}")
            references.append(row)
        _pair(row, system)
    return sorted(references, key=lambda row: -(row.paper_f1 or 0))


def _pair(row: Row, system: dict[str, Any]) -> None:
    row.paper_f1, row.paper_accuracy = (
        round(system[key] / 100, 6) if key in system else None for key in ("f1", "accuracy")
    )
    row.add_note(system.get("note", ""))
    row.add_note(system.get("not_run", ""))
    if any(group.get("balanced_loss") for group in row._config.values()):
        row.add_note("not the paper's loss")
    if system.get("harmonic"):
        row.add_note("the paper's F1 may not be the official metric")
        if native := row._scores.get("native"):
            ours = harmonic_mean([native["precision"], native["recall"]])
            row.add_note(f"our native P and R have a harmonic mean of {100 * ours:.2f}")


def _systems(posts: Posts) -> list[tuple[str, dict[str, Any]]]:
    """The systems with a published score for these posts, each after its source."""
    return [
        (source, system)
        for board in _facts()["boards"]
        if (board["split"], board["posts_sha256"]) == (posts.split, posts.sha256)
        for source, systems in board["sources"].items()
        for system in systems
    ]


def _matches(row: Row, patterns: Iterable[str]) -> bool:
    recipe = row.name.partition("-seed")[0]
    return any(fnmatchcase(recipe, pattern) for pattern in patterns)


@cache
def _facts() -> Any:
    return yaml.safe_load(resources.files(__package__).joinpath("published.yaml").read_bytes())

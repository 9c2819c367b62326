"""What `published.yaml` adds to a board: the roles of the zoo's runs, and the papers' scores."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from importlib import resources
from statistics import harmonic_mean
from typing import Any

import yaml

from datamodules.examples import Split
from zoo.reports.leaderboard.rows import Posts, Row

System = dict[str, Any]
"""An entry under a board's sources."""


def describe_published(rows: Sequence[Row]) -> None:
    """Mark the main systems and the ablations among the zoo's runs, and name their stand-ins."""
    facts = _facts()
    for row in (row for row in rows if row.published):
        row.main = bool(row.shipped_as) or _matches(row, facts["main"])
        row.ablation = not row.main and _matches(row, facts["ablations"])
        row.stand_ins = [name for name, runs in facts["stand_ins"].items() if _matches(row, runs)]


def place_papers(posts: Posts, rows: Sequence[Row], baseline: Row) -> list[Row]:
    """Put each published score beside the runs of that system. Returns the others as rows."""
    ours = {row.name: row for row in rows if row.published} | {baseline.name: baseline}
    references = []
    for board, source, system in _systems(posts.split):
        same_posts = board["posts_sha256"] == posts.sha256
        repeats = [row for row in rows if row._paper_row == _paper_row(system)]
        for row in repeats if same_posts or board.get("sampled") else ():
            row.add_note("" if same_posts else "the paper has its own sample of the posts")
            _pair(row, system)
        if not same_posts:
            continue
        if (own := ours.get(system.get("run", ""))) is None:
            if repeats:
                continue
            kind = "not run" if "not_run" in system else "reference"
            references.append(own := Row(system["name"], kind, note=f"from {source}"))
        own.add_note(system.get("note") or system.get("not_run", ""))
        _pair(own, system)
    return sorted(references, key=lambda row: -(row.paper_f1 or 0))


def published_system(name: str, split: Split) -> System:
    """A system's name and scores, by its row of a paper, our run of it or its own name."""
    systems = (system for _, _, system in _systems(split))
    return next(x for x in systems if name in (_paper_row(x), x.get("run"), x["name"]))


def _paper_row(system: System) -> str | None:
    row: str | None = system.get("row", system.get("run"))
    return row


def _pair(row: Row, system: System) -> None:
    row.paper_f1, row.paper_accuracy = (
        round(system[key] / 100, 6) if key in system else None for key in ("f1", "accuracy")
    )
    if row._departures:
        row.add_note(f"it differs from the paper's recipe in {', '.join(row._departures)}")
    if any(group.get("balanced_loss") for group in row._config.values()):
        row.add_note("not the paper's loss")
    if system.get("harmonic"):
        row.add_note("the paper's F1 may not be the official metric")
        if native := row._scores.get("native"):
            ours = harmonic_mean([native["precision"], native["recall"]])
            row.add_note(f"our native P and R have a harmonic mean of {100 * ours:.2f}")


def _systems(split: Split) -> list[tuple[Any, str, System]]:
    """The systems with a published score on such a split, each after its board and its source."""
    return [
        (board, source, system)
        for board in _facts()["boards"]
        if board["split"] == split
        for source, systems in board["sources"].items()
        for system in systems
    ]


def _matches(row: Row, patterns: Iterable[str]) -> bool:
    recipe = row.name.partition("-seed")[0]
    return any(fnmatchcase(recipe, pattern) for pattern in patterns)


@cache
def _facts() -> Any:
    return yaml.safe_load(resources.files(__package__).joinpath("published.yaml").read_bytes())

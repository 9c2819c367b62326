"""A paper's tables, with our native scores beside the published ones."""

from collections.abc import Sequence
from statistics import fmean, stdev
from typing import NamedTuple

from datamodules.examples import Split
from datamodules.io.downloads import CorpusStore
from zoo.papers.stages import Stage
from zoo.reports.leaderboard.published import published_system
from zoo.reports.tables import aligned
from zoo.runs.folder import RunFolder
from zoo.runs.recipes import departures_of
from zoo.runs.record import Record


class Table(NamedTuple):
    """A row that no stage makes goes by its name in `published.yaml`."""

    title: str
    split: Split
    rows: Sequence[Stage | str]
    scores: Sequence[str] = ("f1",)


def format_table(table: Table, seeds: Sequence[int], store: CorpusStore) -> str:
    """Each of our figures is the mean over the seeds, with its standard deviation."""
    stages = [row for row in table.rows if isinstance(row, Stage)]
    runs = {x.name: [RunFolder(x.folder(seed), store) for seed in seeds] for x in stages}
    ours = {name: [_native(run, table.split) for run in each] for name, each in runs.items()}
    if len(stages) < len(table.rows):
        ours |= _baseline(runs[stages[0].name][0], table.split)

    lines = [["System", *(x for score in table.scores for x in (score.capitalize(), "Paper"))]]
    for row in table.rows:
        name = row if isinstance(row, str) else row.name
        system = published_system(name, table.split)
        lines.append([system["name"]])
        for score in table.scores:
            lines[-1].append(_mean([100 * figures[score] for figures in ours.get(name, [])]))
            lines[-1].append(f"{system[score]:.2f}" if score in system else "")
    grid = aligned(lines, [False, *[True] * 2 * len(table.scores)])

    changed = {x for each in runs.values() for run in each for x in departures_of(run.record)}
    note = f"\nThese runs differ from their recipes in {', '.join(sorted(changed))}."
    return f"{table.title}\n{grid}{note if changed else ''}"


def _native(run: RunFolder, split: Split) -> Record:
    run.described(split)  # says so if it has no such scores
    return dict(run.record["scores"][split]["native"])


def _baseline(run: RunFolder, split: Split) -> dict[str, list[Record]]:
    """The trivial baseline's scores on a run's posts, under its name."""
    gold = run.gold(split)
    name, answer = run.task.trivial_baseline(gold)
    return {name: [run.task.score([answer] * len(gold), gold)]}


def _mean(figures: Sequence[float]) -> str:
    if len(figures) > 1:
        return f"{fmean(figures):.2f} ± {stdev(figures):.2f}"
    return "".join(f"{figure:.2f}" for figure in figures)

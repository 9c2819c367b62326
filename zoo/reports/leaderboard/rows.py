"""A row of the leaderboard, from a run record or from predictions alone."""

import json
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path, PurePath
from typing import Any, NamedTuple

from datamodules.examples import Example, Split
from datamodules.io.storage import fingerprint
from zoo.metrics.bootstrap import Floats
from zoo.reports.leaderboard.origins import Origin, origin_of
from zoo.reports.leaderboard.settings import Settings, grouped, recipe_of
from zoo.runs.recipes import departures_of, paper_row_of
from zoo.runs.record import Record
from zoo.tasks import Task

_TABLE = "embedding table of "


class Posts(NamedTuple):
    """What was scored. Rows are ranked together only if all of this is equal."""

    task: str
    split: Split
    size: int
    sha256: str


@dataclass
class Row:
    """Scores run from 0 to 1. Fields that start with an underscore are not printed."""

    name: str
    source: str
    """rescored, recorded, baseline, reference or not run"""
    rank: int | None = None
    published: bool = False
    f1: float | None = None
    f1_low: float | None = None
    f1_high: float | None = None
    p_value: float | None = None
    native_f1: float | None = None
    native_f1_low: float | None = None
    native_f1_high: float | None = None
    precision: float | None = None
    recall: float | None = None
    accuracy: float | None = None
    paper_f1: float | None = None
    paper_accuracy: float | None = None
    seeds: int | None = None
    f1_mean: float | None = None
    f1_sd: float | None = None
    native_f1_mean: float | None = None
    native_f1_sd: float | None = None
    parameters: float | None = None
    training_seconds: float | None = None
    posts_per_second: float | None = None
    device: str = ""
    backbone: str = ""
    extra_data: str = ""
    note: str = ""
    difference: float | None = None
    difference_low: float | None = None
    difference_high: float | None = None
    main: bool = False
    ablation: bool = False
    stand_ins: list[str] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    """Those in which it differs from the user's other runs on its board."""
    shipped_as: str = ""
    shipped_posts_per_second: float | None = None
    """Comparable between rows, unlike `posts_per_second`, which each run measured for itself."""
    _origin: Origin = field(default_factory=Origin)
    _path: Path | None = None
    _config: Settings = field(default_factory=dict)
    _scores: Mapping[str, Any] = field(default_factory=dict)
    _is_mean: bool = False
    _has_decoder: bool = False
    """Whether its F1 is that of a tuned decoder. A classifier or a bare file has none."""
    _compares_native: bool = False
    """Whether the differences on its board are between native scores."""
    _paper_row: str = ""
    _departures: Sequence[str] = ()
    """The settings in which it differs from the recipe of that row."""
    _learned_posts: int = 0
    """How many of the board's posts its weights learned from."""
    _f1_without_them: float | None = None
    _seed: str = ""
    _recipe: str = ""
    _task: Task | None = None
    _gold: Sequence[Example] = ()
    _outcomes: dict[str, Floats] = field(default_factory=dict)
    _samples: dict[str, Floats] = field(default_factory=dict)

    @property
    def learned_note(self) -> str:
        f1 = self._f1_without_them
        without = "" if f1 is None else f" ({100 * f1:.2f} without)"
        return f"learned {self._learned_posts} of these posts{without}"

    def take_scores(self, scores: Mapping[str, Any]) -> None:
        """From a record's scores by kind of decoding. Tuned leads, where there is one."""
        self._scores = scores
        leading = scores["tuned" if "tuned" in scores else "native"]
        self.f1, self.precision, self.recall = (
            _share(leading[key]) for key in ("f1", "precision", "recall")
        )
        if "accuracy" in leading:
            self.accuracy = _share(leading["accuracy"])
        elif "native" in scores:
            self.native_f1 = _share(scores["native"]["f1"])

    def rescore(self, task: Task, gold: Sequence[Example], answers: Mapping[str, Any]) -> None:
        """From each decoding's answers, in the order of the gold."""
        scores = {decoding: task.score(x, gold) for decoding, x in answers.items()}
        outcomes = {decoding: task.outcomes(x, gold) for decoding, x in answers.items()}
        self.source, self.native_f1, self._task, self._gold = "rescored", None, task, gold
        self.take_scores(scores)
        self._outcomes = {"f1": outcomes.pop("tuned" if "tuned" in outcomes else "native")}
        if "native" in outcomes:
            self._outcomes["native_f1"] = outcomes["native"]

    def add_note(self, note: str) -> None:
        self.note = "; ".join(filter(None, [self.note, note]))


def baseline_row(rows: Sequence[Row]) -> Row:
    """The trivial baseline on the posts of these rows. Without their gold it has no score."""
    for row in rows:
        if row._task:
            name, answer = row._task.trivial_baseline(row._gold)
            baseline = Row(name, "", note="the trivial baseline")
            baseline.rescore(row._task, row._gold, {"tuned": [answer] * len(row._gold)})
            baseline.source = "baseline"
            return baseline
    return Row("trivial baseline", "baseline", note="no gold or no predictions at hand")


def recorded_row(name: str, record: Record, split: Split, published: bool) -> Row:
    row = Row(name, "recorded", published=published, _origin=origin_of(record, split))
    recipe = recipe_of(record.get("config", {}))
    row._config = grouped(recipe)
    row.take_scores(record["scores"][split])
    row._has_decoder = "tuned" in record["scores"][split]
    row._paper_row, row._departures = paper_row_of(record), departures_of(record)
    row.parameters = _amount(record.get("parameters", {}).get("total"))
    row.training_seconds = _amount(record.get("training", {}).get("seconds"))
    row.posts_per_second = _amount(record.get("posts_per_second"))
    machines = [record.get("hardware", {}), record.get("tested_with", {}).get("hardware", {})]
    row.device = ", tested on ".join(dict.fromkeys(x["device"] for x in machines if "device" in x))

    parts = record.get("members", [record])
    sources = [x for part in parts for x in (part.get("embeddings") or {}).values()]
    row.backbone = ", ".join(dict.fromkeys(map(_short, sources)))
    extras = [x["source"] for part in parts for x in (part.get("extra_data") or {}).values()]
    row.extra_data = ", ".join(dict.fromkeys(x for extra in extras for x in extra.split(", ")))
    if split == "test" and record.get("trained_on", record["dataset"]) != record["dataset"]:
        row.add_note(f"trained on {record['trained_on']}")
    if learned := record.get("learned", {}).get(split):
        row._learned_posts = learned["posts"]
        row._f1_without_them = next((_share(x["f1"]) for x in learned["without"].values()), None)
        row.add_note(row.learned_note)
    if "seed" in record:
        row._seed = str(record["seed"])
        # A student's teacher may be the run of the same seed.
        config = json.dumps(recipe | {"seed_everything": None}, sort_keys=True)
        config = config.replace(f'-seed{row._seed}"', '"')
        row._recipe = fingerprint(config, sources, record["data"].get("train"), "folds" in record)
    return row


def _short(source: str) -> str:
    """An embedding's name without its owner, folder or revision."""
    name = PurePath(source.removeprefix(_TABLE).partition("@")[0]).name
    return f"{name} table" if source.startswith(_TABLE) else name


def _share(value: Any) -> float:
    if not 0 <= value <= 1:
        raise ValueError(f"the score {value} does not lie between 0 and 1")
    return float(value)


def _amount(value: Any) -> float | None:
    if value is not None and not 0 <= value < math.inf:
        raise ValueError(f"{value} is no count or time")
    amount: float | None = value
    return amount

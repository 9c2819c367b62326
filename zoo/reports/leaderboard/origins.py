"""Where a run's scored posts came from, in the words of a board's title."""

from pathlib import PurePath
from typing import Any, NamedTuple

from datamodules.corpora.table import DATASETS
from datamodules.examples import Split
from zoo.runs.record import Record


class Origin(NamedTuple):
    """`part` says which posts of train were held out. `file` names a user's own file."""

    dataset: str = ""
    part: str = ""
    file: str = ""


def origin_of(record: Record, split: Split) -> Origin:
    """A record's `dataset` names its test set. Its validation posts may be another corpus's."""
    dataset, settings = str(record["dataset"]), record["data"].get("settings", {})
    if split == "test" and settings.get("test_fraction") and not settings.get("test"):
        return Origin(dataset, _share(settings["test_fraction"]) + _split_seed(settings))
    if split == "test" or settings.get("val"):
        return Origin(dataset, file=PurePath(settings.get(split) or "").name)
    if (public := DATASETS.get(settings.get("dataset"))) and "val" in public.splits:
        return Origin(public.scored_as or settings["dataset"])
    return Origin(str(record.get("trained_on", dataset)), _held_out(record))


def _held_out(record: Record) -> str:
    settings = record["data"].get("settings", {})
    if "folds" in record:
        return "all of train, out of fold"
    if settings.get("fold") is not None:
        return f"fold {settings['fold']} of {settings['folds']}" + _split_seed(settings)
    if "val_fraction" in settings:
        return _share(settings["val_fraction"]) + _split_seed(settings)
    return ""


def _share(fraction: float) -> str:
    return f"{100 * fraction:g}% of train"


def _split_seed(settings: dict[str, Any]) -> str:
    """The default seed goes unsaid."""
    return f", split seed {seed}" if (seed := settings.get("split_seed")) else ""

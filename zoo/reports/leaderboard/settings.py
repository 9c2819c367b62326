"""The settings in which runs differ, so that a sweep can be read."""

import json
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any

Settings = dict[str, dict[str, Any]]
"""A config's values by their group, such as `trainer`, or the class that takes them."""

SEED = "seed_everything"
_REPORTING = {
    "default_root_dir",
    "enable_model_summary",
    "enable_progress_bar",
    "log_every_n_steps",
    "logger",
    "profiler",
}
_FITTED_BY_AN_ENSEMBLE = {"calibrations", "decoder"}


def recipe_of(config: Mapping[str, Any]) -> dict[str, Any]:
    """The part of a record's config that someone chose, and that can change a score."""
    recipe = {name: x for name, x in config.items() if name not in _FITTED_BY_AN_ENSEMBLE}
    if trainer := recipe.get("trainer"):
        recipe["trainer"] = {name: x for name, x in trainer.items() if name not in _REPORTING}
    return recipe


def grouped(config: Mapping[str, Any]) -> Settings:
    """Each class has its own group, so that two kinds of model do not differ in every argument."""
    groups: Settings = {}
    for name, value in config.items():
        if not isinstance(value, dict):
            groups[name] = {name: value}
        elif "class_path" in value:
            class_name = value["class_path"].rpartition(".")[2]
            groups[name] = {name: class_name}
            groups[class_name] = dict(value.get("init_args") or {})
        else:
            groups[name] = value
    return groups


def differing(runs: Sequence[Settings]) -> list[dict[str, Any]]:
    """For each run, those of its settings for which another run has another value."""
    values: dict[tuple[str, str], set[str]] = {}
    for group in {group for run in runs for group in run}:
        peers = [run[group] for run in runs if group in run]
        for name in {name for peer in peers for name in peer}:
            values[group, name] = {_spelt(peer.get(name)) for peer in peers}
    varied = {key for key, found in values.items() if len(found) > 1}
    return [_named(run, varied) for run in runs]


def format_settings(settings: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_spelt(value)}" for name, value in settings.items())


def _named(run: Settings, varied: set[tuple[str, str]]) -> dict[str, Any]:
    """A name has its group in front only where two groups use it."""
    keys = [(group, name) for group in run for name in run[group] if (group, name) in varied]
    uses = Counter(name for _, name in keys)
    return {
        (name if uses[name] == 1 else f"{group}.{name}"): run[group][name] for group, name in keys
    }


def _spelt(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

"""The recipes that ship with the zoo, and how a run relates to a paper's."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

import yaml

import zoo
from zoo.runs.record import Record

# What a paper's recipe means by leaving these out.
_UNSTATED: Record = {
    "data": {"train": None, "mixture": None},
    "trainer": {"max_steps": -1, "limit_train_batches": None},
}


def locate_recipe(name: str) -> str:
    """A path under configs/ gives the shipped recipe. A local file that is spelt the same wins."""
    package, path = Path(zoo.__file__).parent, Path(name)
    shipped = (package if (package / "configs").is_dir() else package.parent) / path
    is_shipped = path.parts[:1] == ("configs",) and not path.exists() and shipped.is_file()
    return str(shipped) if is_shipped else name


def paper_recipe(row: str) -> str:
    return f"configs/paper/{row}.yaml"


def paper_row_of(record: Record) -> str:
    """The row of a paper that a run repeats, or nothing. An ensemble goes by its members' rows."""
    if "members" not in record:
        return str(record.get("config", {}).get("paper_row") or "")
    rows = sorted(member.get("paper_row", "") for member in record["members"])
    return f"{record['config']['method']} of {' and '.join(rows)}" if all(rows) else ""


def departures_of(record: Record) -> list[str]:
    """The settings in which a run differs from the recipe of its row."""
    if not (recipe := _read_recipe(paper_row_of(record))):
        return []
    stated = {group: _UNSTATED[group] | recipe.get(group, {}) for group in _UNSTATED}
    if "ckpt_path" in recipe:  # it does not say how its weights are trained
        stated = {}
    return list(_differing({"model": recipe["model"], **stated}, record["config"]))


def _differing(stated: Record, config: Record) -> Iterator[str]:
    for name, value in stated.items():
        if isinstance(value, dict):
            yield from _differing(value, config.get(name) or {})
        # What an earlier stage has made may lie in any folder.
        elif config.get(name) != value and not ("runs/" in str(value) and config.get(name)):
            yield name


@cache
def _read_recipe(row: str) -> Record | None:
    path = Path(locate_recipe(paper_recipe(row)))
    return dict(yaml.safe_load(path.read_bytes())) if row and path.is_file() else None

"""The speeds of the shipped models, which `benchmarks.speed` measures in one run."""

import json
from pathlib import Path
from typing import NamedTuple

from datamodules.errors import InputError
from datamodules.io.storage import write_text
from zoo.pretrained import published_folder
from zoo.runs.versions import require_readable

FORMAT = 1


class Speeds(NamedTuple):
    """`posts_per_second` goes by each model's name. The other fields say how it was measured."""

    posts_per_second: dict[str, float]
    dataset: str
    posts: int
    cpu: str
    threads: int

    def conditions(self) -> str:
        threads = "one thread" if self.threads == 1 else f"{self.threads} threads"
        return (
            f"Measured in one run on the same {self.posts:,} test posts of {self.dataset}, "
            f"from text to answer, on {threads} of {self.cpu}."
        )


def speeds_file() -> Path:
    return published_folder() / "speeds.json"


def read_speeds() -> Speeds | None:
    """None where they have not been measured."""
    if not (path := speeds_file()).is_file():
        return None
    try:
        stored = json.loads(path.read_bytes())
        require_readable(stored["format"], FORMAT, path)
        return Speeds(*(stored[field] for field in Speeds._fields))
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} cannot be read ({error}); delete it, or measure again") from error


def write_speeds(path: Path, speeds: Speeds) -> None:
    write_text(path, json.dumps({"format": FORMAT, **speeds._asdict()}, indent=2) + "\n")

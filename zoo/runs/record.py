"""The run record, `run.json`: what was run, on what, and how it scored. It needs no torch."""

import json
import os
import platform
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import metadata
from pathlib import Path
from typing import Any

import zoo
from datamodules.errors import InputError
from datamodules.io.readable_json import readable_json
from datamodules.io.storage import write_text
from zoo.runs import versions
from zoo.runs.migrations import migrate_record

Record = dict[str, Any]

RECORD_FILE = "run.json"
PLAN_FILE = "kfold.json"
_SECTIONS = ("scores", "data", "config", "training")
_LIBRARIES = ("torch", "lightning", "transformers", "tokenizers", "geomloss", "flair", "numpy")


def read_record(folder: Path) -> Record | None:
    """None where the folder has none."""
    path = folder / RECORD_FILE
    if not path.is_file():
        return None
    with reading_record(folder):
        record: Record = json.loads(path.read_bytes())
        version = record["format"]
    versions.require_readable(version, versions.RECORD, path)
    with reading_record(folder):
        for section in _SECTIONS:
            if not isinstance(record.get(section, {}), dict):
                raise InputError(f"its {section} are {json.dumps(record[section]):.40}")
        for split, scores in record.get("scores", {}).items():
            if not isinstance(scores, dict) or not all(map(_has_an_f1, scores.values())):
                raise InputError(f"its {split} scores are not numbers from 0 to 1")
        if version < 3:
            migrate_record(record)
    return record


@contextmanager
def reading_record(folder: Path) -> Iterator[None]:
    """Name the file when a value in it is missing or of the wrong kind."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{folder / RECORD_FILE} is damaged: {error}") from None
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise InputError(f"{folder / RECORD_FILE} is damaged, or is no run record") from error


def _has_an_f1(figures: Any) -> bool:
    f1 = figures.get("f1") if isinstance(figures, dict) else None
    return isinstance(f1, int | float) and 0 <= f1 <= 1


def write_record(folder: Path, record: Record) -> None:
    newest = {"format": versions.RECORD}
    write_text(folder / RECORD_FILE, readable_json(newest | record | newest, indent=2) + "\n")


def environment() -> Record:
    found = {"python": platform.python_version(), "toxic-zoo": zoo.__version__}
    found |= {name: d.version for name in _LIBRARIES for d in metadata.distributions(name=name)}
    return {
        "commit": _commit(),
        "versions": found,
        "hardware": {"cpu": _cpu_name(), "cores": os.cpu_count(), "system": platform.system()},
    }


def peak_memory_gb() -> float | None:
    """That of this process so far."""
    if sys.platform == "win32":
        return None
    import resource

    unit = 1 if sys.platform == "darwin" else 1024
    return round(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit / 1e9, 2)


def _commit() -> str | None:
    """That of the checkout which this code runs from, or of the git URL it was installed from."""
    checkout = Path(zoo.__file__).parents[1]
    if (checkout / ".git").exists():
        try:
            head, changes = (
                subprocess.check_output(
                    ["git", *command], cwd=checkout, text=True, stderr=subprocess.DEVNULL
                )
                for command in (
                    ["rev-parse", "HEAD"],
                    ["status", "--porcelain", "--", "*.py", "configs"],
                )
            )
        except (OSError, subprocess.CalledProcessError):
            return None
        return head.strip() + "-dirty" * bool(changes)
    for installed in metadata.distributions(name="toxic-zoo"):
        origin = json.loads(installed.read_text("direct_url.json") or "{}")
        commit: str | None = origin.get("vcs_info", {}).get("commit_id")
        return commit
    return None


def _cpu_name() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return next(names, platform.processor() or platform.machine())

"""The run record, `run.json`: what was run, on what, and how it scored. It needs no torch."""

import json
import os
import platform
import subprocess
from importlib import metadata
from pathlib import Path
from typing import Any

import zoo
from datamodules.errors import InputError
from datamodules.io.labels import LABELS_FILE
from datamodules.io.predictions import PREDICTIONS_FILE
from datamodules.io.storage import write_text

Record = dict[str, Any]

RECORD_FILE = "run.json"
PLAN_FILE = "kfold.json"
PREDICTION_FILES = {"tuned": PREDICTIONS_FILE, "native": "spans-pred-native.txt"}
FORMAT = 1
_LIBRARIES = ("torch", "lightning", "transformers", "tokenizers", "geomloss", "flair", "numpy")


def read_record(folder: Path) -> Record | None:
    """None where the folder has none."""
    path = folder / RECORD_FILE
    if not path.is_file():
        return None
    try:
        record: Record = json.loads(path.read_bytes())
        newer = record["format"] > FORMAT
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{path} is damaged, or is no run record") from error
    if newer:
        raise InputError(f"{path} has format {record['format']}; upgrade toxic-zoo to read it")
    return record


def write_record(folder: Path, record: Record) -> None:
    write_text(folder / RECORD_FILE, json.dumps({"format": FORMAT, **record}, indent=2) + "\n")


def member_folders(folder: Path, record: Record) -> list[Path]:
    """Where an ensemble's members lie."""
    paths = [folder / x.get("folder", f"../{x['name']}") for x in record["members"]]
    for path, member in zip(paths, record["members"], strict=True):
        if (read_record(path) or {}).get("run_id", "gone") != member["run_id"]:
            raise InputError(f"{path}, a member of {folder}, is gone or holds another run")
    return paths


def prediction_files(task: str, split: str) -> dict[str, str]:
    """File names by kind of decoding. A classifier has only its native one."""
    files = PREDICTION_FILES if task == "spans" else {"native": LABELS_FILE}
    return {kind: x if split == "test" else x.replace("pred", split) for kind, x in files.items()}


def clear_results(folder: Path) -> None:
    """What a former run left in a folder must not pass for the next one's."""
    for split in ("val", "test"):
        (folder / f"scores-{split}.npz").unlink(missing_ok=True)
        for task in ("spans", "labels"):
            for name in prediction_files(task, split).values():
                (folder / name).unlink(missing_ok=True)


def environment() -> Record:
    versions = {"python": platform.python_version(), "toxic-zoo": zoo.__version__}
    versions |= {name: d.version for name in _LIBRARIES for d in metadata.distributions(name=name)}
    return {
        "commit": _commit(),
        "versions": versions,
        "hardware": {"cpu": _cpu_name(), "cores": os.cpu_count(), "system": platform.system()},
    }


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

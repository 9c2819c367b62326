"""The one answer to "what is at this path?": a checkpoint, a bundle, k folds or an ensemble."""

import json
import logging
import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from datamodules.errors import InputError
from datamodules.io.storage import file_sha256
from zoo.pretrained import FOLDER, PRETRAINED, locate, locate_run
from zoo.runs.record import PLAN_FILE, RECORD_FILE, Record, read_record, reading_record

log = logging.getLogger(__name__)

MANIFEST_FILE = "manifest.json"


@dataclass(frozen=True)
class Trained:
    """A trained system on disk.

    Attributes:
        path: A checkpoint's file, or the folder of any other kind.
        parts: The folds, or the ensemble's members.
        record: What says how those are combined.
    """

    kind: Literal["checkpoint", "bundle", "k-fold run", "ensemble"]
    path: Path
    parts: tuple["Trained", ...] = ()
    record: Record = field(default_factory=dict)

    @property
    def files(self) -> list[Path]:
        """The checkpoints and manifests that decide its scores."""
        if self.parts:
            return [file for part in self.parts for file in part.files]
        return [self.path / MANIFEST_FILE if self.kind == "bundle" else self.path]

    @property
    def checkpoints(self) -> list[Path]:
        return [file for file in self.files if file.name != MANIFEST_FILE]


def is_trained(source: str | os.PathLike[str]) -> bool:
    """Whether a name or a path is meant as ours, and not as a hub model or a folder of one."""
    path, signs = locate(source), ("*.ckpt", MANIFEST_FILE, RECORD_FILE, PLAN_FILE)
    return path.parent == FOLDER or os.path.isfile(path) or any(any(path.glob(x)) for x in signs)  # noqa: PTH113  # any text is safe here


def find_trained(source: str | os.PathLike[str]) -> Trained:
    """From a trained model's name, a checkpoint, a bundle, or the folder of any run."""
    path = locate(source)
    if not os.fspath(source) or not path.exists():
        raise InputError(
            f"there is no checkpoint, bundle or run folder at {os.fspath(source)!r}; "
            f"the trained models' names are {', '.join(PRETRAINED)}"
        )
    if path.name == MANIFEST_FILE or path.suffix == ".onnx":
        raise InputError(f"{path} is a part of a bundle; pass the bundle's folder")
    if not path.is_dir():
        return Trained("checkpoint", path)
    if (path / MANIFEST_FILE).is_file():
        return Trained("bundle", path)
    record = read_record(locate_run(path)) or {}  # a shipped ensemble is its published run
    if (path / PLAN_FILE).is_file():
        return Trained("k-fold run", path, _folds(path, record), record)
    if record.get("model") == "ensemble":
        return Trained("ensemble", path, _members(path, record), record)
    found = list(path.glob("best.ckpt")) or sorted(path.glob("*.ckpt"))
    if len(found) != 1:
        problem = "several checkpoints; name one" if found else "no checkpoint and no bundle"
        raise InputError(f"{path} holds {problem}")
    return Trained("checkpoint", found[0])


def member_folders(folder: Path, record: Record) -> list[Path]:
    """Where an ensemble's members lie."""
    with reading_record(folder):
        return [
            FOLDER / x["shipped"]
            if x.get("shipped") in PRETRAINED
            else folder / x.get("folder", f"../{x['name']}")
            for x in record["members"]
        ]


def _members(folder: Path, record: Record) -> tuple[Trained, ...]:
    members = []
    for path, entry in zip(member_folders(folder, record), record["members"], strict=True):
        shipped, run = path.parent == FOLDER, read_record(locate_run(path)) or {}
        is_another_run = run.get("run_id", "gone") != entry.get("run_id")
        if is_another_run and not shipped:
            raise InputError(f"{path}, a member of {folder}, is gone or holds another run")
        if is_another_run:
            entry.pop("decoder", None)  # it was chosen for the earlier weights
            log.warning(
                "Warning: %s has new weights since the ensemble in %s was scored. It uses those, "
                "so make it again to renew its scores and its threshold",
                path.name,
                folder,
            )
        members.append(member := find_trained(path))
        # Training on replaces the best checkpoint, and then clears its test scores.
        cleared = "test" in record.get("scores", {}) and "test" not in run.get("scores", {})
        if not shipped and (cleared or _differs(member, entry)):
            raise InputError(
                f"{path}, a member of {folder}, has other weights than it was scored with; "
                "score it, and make the ensemble again"
            )
    return tuple(members)


def _folds(folder: Path, record: Record) -> tuple[Trained, ...]:
    try:
        count = int(json.loads((folder / PLAN_FILE).read_bytes())["data"]["folds"])
    except (ValueError, LookupError, TypeError) as error:
        raise InputError(f"{folder / PLAN_FILE} is damaged") from error
    paths = [folder / f"fold-{fold}" for fold in range(1, count + 1)]
    if not all(map(read_record, paths)):
        raise InputError(f"the folds in {folder} are not all trained; repeat their command")
    folds = tuple(map(find_trained, paths))
    if _differs(Trained("k-fold run", folder, folds), record):
        raise InputError(f"a fold in {folder} has been trained on; repeat the kfold command")
    return folds


def _differs(trained: Trained, scored: Record) -> bool:
    """Whether its weights are others than those whose checksums a record gives, if it does."""
    return "weights" in scored and scored["weights"] != list(map(file_sha256, trained.files))

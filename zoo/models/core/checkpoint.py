"""Reading checkpoints. They hold tensors and plain data, and name no code to run."""

import os
import pickle
import zipfile
import zlib
from contextlib import nullcontext
from pathlib import Path
from typing import IO, Any

import fsspec
import torch

import zoo
from datamodules.errors import InputError
from zoo.models import MODELS
from zoo.models.core.shared_backbone import fill_in_backbone
from zoo.runs import versions
from zoo.runs.migrations import migrate_checkpoint
from zoo.runs.own_files import data_settings
from zoo.runs.trained import find_trained

KEY = "toxic_zoo"
"""Where a checkpoint holds what Lightning does not know about."""

Checkpoint = dict[str, Any]
Source = str | os.PathLike[str]
_UNREADABLE = (
    *(pickle.UnpicklingError, zipfile.BadZipFile, zlib.error),
    *(RuntimeError, EOFError, LookupError, ValueError, OSError),
)


def find_checkpoint(source: Source) -> Path:
    """The file itself, or the best checkpoint of a run folder or of a trained model's name."""
    trained = find_trained(source)
    if trained.kind == "bundle" and (beside := trained.path / "best.ckpt").is_file():
        return beside  # the built-in model ships as both
    if trained.kind != "checkpoint":
        article = "an" if trained.kind == "ensemble" else "a"
        raise InputError(f"{source} is {article} {trained.kind}; pass a checkpoint or a single run")
    return trained.path


def read_checkpoint(source: Source | IO[bytes]) -> Checkpoint:
    """Every checkpoint is opened here: by name, path or URL, or from an open file."""
    opened: Any = nullcontext(source)
    if isinstance(source, str | os.PathLike):
        source = str(source) if "://" in str(source) else find_checkpoint(source)
        opened = source.open("rb") if isinstance(source, Path) else fsspec.open(source, "rb")
    with opened as file:
        checkpoint = checked(_load(file, source), source)
    if isinstance(source, Path) and (data := checkpoint[KEY]["data"]):
        data["settings"] = data_settings(data, source.parent)
    return checkpoint


def _load(file: IO[bytes], name: object) -> Any:
    problem = "is no checkpoint; copy it again"
    try:
        # A checkpoint is a zip archive, whose checksums torch writes but never reads.
        with zipfile.ZipFile(file) as archive:
            if damaged := archive.testzip():
                raise zipfile.BadZipFile(damaged)
        file.seek(0)
        problem = "holds more than tensors and plain data"
        return torch.load(file, map_location="cpu", weights_only=True)
    except _UNREADABLE as error:
        raise InputError(f"{name} is damaged, or {problem}") from error


def checked(checkpoint: Any, name: object) -> Checkpoint:
    """Refuse what is not ours or lacks a part, and bring the rest into today's format."""
    if not isinstance(checkpoint, dict) or not isinstance(entry := checkpoint.get(KEY), dict):
        raise InputError(f"{name} was not written by toxic-zoo")
    versions.require_readable(entry.get("format"), versions.CHECKPOINT, name)
    if not isinstance(entry.get("model"), str):
        raise InputError(f"{name} is damaged: it names no model")
    if lacking := {"state_dict", "hyper_parameters"} - checkpoint.keys():
        raise InputError(f"{name} is damaged: it has no {min(lacking)}")
    if entry["format"] < versions.CHECKPOINT:
        try:
            migrate_checkpoint(checkpoint, entry)
        except (LookupError, TypeError, AttributeError, ValueError) as error:
            raise InputError(f"{name} is damaged: {error}") from None
    if lacking := {"data", "history"} - entry.keys():
        raise InputError(f"{name} is damaged: it has no {min(lacking)}")
    try:
        fill_in_backbone(entry, read_checkpoint, name)
    except InputError:
        raise
    except (LookupError, TypeError, AttributeError, ValueError) as error:
        raise InputError(f"{name} is damaged: {error}") from None
    return checkpoint


def stored_record(checkpoint: Checkpoint) -> dict[str, Any]:
    """The run's record so far. A checkpoint from a plain Trainer has none."""
    return dict(checkpoint.get("callbacks", {}).get("Recorder", {}))


def model_name(model_class: type) -> str:
    if MODELS.get(model_class.__name__) == model_class.__module__:
        return f"zoo.{model_class.__name__}"
    return f"{model_class.__module__}.{model_class.__qualname__}"


def is_built_in(name: str) -> bool:
    return name in {f"zoo.{model}" for model in MODELS}


def load_model(source: Source, own_class: type | None = None) -> Any:
    """The trained model in a checkpoint, in evaluation mode: the zoo's, or of a class given."""
    return restore_model(read_checkpoint(source), source, own_class)


def restore_model(checkpoint: Checkpoint, path: object, own_class: type | None) -> Any:
    """A user's class is never imported. One that only trains differently runs as its parent."""
    entry = checkpoint[KEY]
    if own_class is not None and not is_built_in(entry["model"]):
        model_class: Any = own_class
    elif is_built_in(name := entry.get("runs_as") or entry["model"]):
        model_class = getattr(zoo, name.removeprefix("zoo."))
    else:
        raise InputError(
            f"{path} holds {name}, which is not one of the zoo's models; pass its class"
        )
    return model_class.from_checkpoint(checkpoint, path).eval()

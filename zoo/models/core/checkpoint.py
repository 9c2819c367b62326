"""Reading checkpoints. They hold tensors and plain data, and name no code to run."""

import os
import pickle
import zipfile
import zlib
from pathlib import Path
from typing import Any

import torch

import zoo
from datamodules.errors import InputError
from zoo.models import MODELS
from zoo.pretrained import locate
from zoo.runs import versions

KEY = "toxic_zoo"
"""Where a checkpoint holds what Lightning does not know about."""

Checkpoint = dict[str, Any]
_UNREADABLE = (pickle.UnpicklingError, RuntimeError, EOFError, LookupError, ValueError, OSError)


def find_checkpoint(source: str | os.PathLike[str]) -> Path:
    """The file itself, or the best checkpoint of a run folder or of a trained model's name."""
    path = locate(source)
    if (path / "manifest.json").is_file():
        raise InputError(f"{source} is a bundle, which only detects; pass a checkpoint or a run")
    if not (path := path / "best.ckpt" if path.is_dir() else path).is_file():
        raise InputError(f"there is no checkpoint at {path}")
    return path


def read_checkpoint(source: str | os.PathLike[str]) -> Checkpoint:
    path = find_checkpoint(source)
    require_intact(path)
    try:
        checkpoint = torch.load(path, map_location="cpu", weights_only=True)
    except _UNREADABLE as error:
        raise InputError(f"{path} is damaged, or holds more than tensors and plain data") from error
    zoo_entry(checkpoint, path)
    if lacking := {"state_dict", "hyper_parameters"} - checkpoint.keys():
        raise InputError(f"{path} is damaged: it has no {min(lacking)}")
    return dict(checkpoint)


def require_intact(path: Path) -> None:
    """A checkpoint is a zip archive, whose checksums torch writes but never reads."""
    try:
        with zipfile.ZipFile(path) as archive:
            intact = archive.testzip() is None
    except (zipfile.BadZipFile, zlib.error, *_UNREADABLE):
        intact = False
    if not intact:
        raise InputError(f"{path} is damaged, or is no checkpoint; copy it again")


def zoo_entry(checkpoint: Any, name: object) -> dict[str, Any]:
    """What stands under `KEY`."""
    if not isinstance(checkpoint, dict) or not isinstance(entry := checkpoint.get(KEY), dict):
        raise InputError(f"{name} was not written by toxic-zoo")
    versions.require_readable(entry.get("format"), versions.CHECKPOINT, name)
    if not isinstance(entry.get("model"), str):
        raise InputError(f"{name} is damaged: it names no model")
    return entry


def stored_record(checkpoint: Checkpoint) -> dict[str, Any]:
    """Empty for a checkpoint from a plain Trainer, which knows nothing of its run."""
    return dict(checkpoint.get("callbacks", {}).get("Recorder", {}))


def model_name(model_class: type) -> str:
    if MODELS.get(model_class.__name__) == model_class.__module__:
        return f"zoo.{model_class.__name__}"
    return f"{model_class.__module__}.{model_class.__qualname__}"


def is_built_in(name: str) -> bool:
    return name in {f"zoo.{model}" for model in MODELS}


def load_model(source: str | os.PathLike[str], own_class: type | None = None) -> Any:
    """The trained model in a checkpoint, in evaluation mode: the zoo's, or of a class given."""
    return restore_model(read_checkpoint(source), source, own_class)


def restore_model(checkpoint: Checkpoint, path: object, own_class: type | None) -> Any:
    name = checkpoint[KEY]["model"]
    if own_class is None and not is_built_in(name):
        raise InputError(
            f"{path} holds {name}, which is not one of the zoo's models; pass its class"
        )
    model_class: Any = getattr(zoo, name.removeprefix("zoo.")) if is_built_in(name) else own_class
    try:
        model = model_class(**checkpoint["hyper_parameters"])
    except (TypeError, InputError) as error:
        raise InputError(f"{path} holds settings that {name} does not take ({error})") from None
    model.restore(checkpoint, path)
    model.load_state_dict(checkpoint["state_dict"])
    return model.eval()

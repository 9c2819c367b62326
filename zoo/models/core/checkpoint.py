"""Reading checkpoints. They hold tensors and plain data, and name no code to run."""

import pickle
from pathlib import Path
from typing import Any

import torch

import zoo
from datamodules.errors import InputError
from zoo.models import MODELS

KEY = "toxic_zoo"
FORMAT = 2


def read_checkpoint(path: str | Path) -> dict[str, Any]:
    if not Path(path).expanduser().is_file():
        raise InputError(f"there is no checkpoint at {path}")
    try:
        checkpoint = torch.load(Path(path).expanduser(), map_location="cpu", weights_only=True)
    except (
        pickle.UnpicklingError,
        RuntimeError,
        EOFError,
        LookupError,
        ValueError,
        OSError,
    ) as error:
        raise InputError(f"{path} is damaged, or holds more than tensors and plain data") from error
    our_part(checkpoint, str(path))
    return dict(checkpoint)


def our_part(checkpoint: Any, name: str = "the checkpoint") -> dict[str, Any]:
    if not isinstance(checkpoint, dict) or KEY not in checkpoint:
        raise InputError(f"{name} was not written by toxic-zoo")
    part: dict[str, Any] = checkpoint[KEY]
    if part["format"] > FORMAT:
        raise InputError(f"{name} has format {part['format']}; upgrade toxic-zoo to read it")
    return part


def stored_record(checkpoint: dict[str, Any]) -> dict[str, Any]:
    """Empty for a checkpoint from a plain Trainer, which knows nothing of its run."""
    return dict(checkpoint.get("callbacks", {}).get("Recorder", {}))


def model_name(model_class: type) -> str:
    if MODELS.get(model_class.__name__) == model_class.__module__:
        return f"zoo.{model_class.__name__}"
    return f"{model_class.__module__}.{model_class.__qualname__}"


def is_built_in(name: str) -> bool:
    return name in {f"zoo.{model}" for model in MODELS}


def load_model(path: str | Path, own_class: type | None = None) -> Any:
    """The trained model in a checkpoint, in evaluation mode: the zoo's, or of a class given."""
    return restore_model(read_checkpoint(path), path, own_class)


def restore_model(checkpoint: dict[str, Any], path: str | Path, own_class: type | None) -> Any:
    name = checkpoint[KEY]["model"]
    if own_class is None and not is_built_in(name):
        raise InputError(
            f"{path} holds {name}, which is not one of the zoo's models; pass its class"
        )
    model_class: Any = getattr(zoo, name.removeprefix("zoo.")) if is_built_in(name) else own_class
    model = model_class(**checkpoint["hyper_parameters"])
    model.on_load_checkpoint(checkpoint)
    model.load_state_dict(checkpoint["state_dict"])
    return model.eval()

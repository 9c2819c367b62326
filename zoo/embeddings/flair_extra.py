"""Reaching Flair, which is an optional dependency."""

import json
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from datamodules.errors import InputError

ORIGIN_FILE = "origin.json"


def import_extra(module: str) -> Any:
    """Import Flair, or a package that comes with it."""
    try:
        imported = import_module(module)
    except ImportError as error:
        raise InputError(
            f"this needs {error.name}, from the flair extra: pip install '.[flair]' in the checkout"
        ) from error
    for handler in logging.getLogger("flair").handlers:
        if type(handler) is logging.StreamHandler:  # Flair logs to standard output
            handler.stream = sys.stderr
    return imported


@contextmanager
def flair_embeddings() -> Iterator[Any]:
    """`flair.embeddings`, for reading weights from.

    Flair loads onto a global device, by default the first GPU, which every rank would then occupy.
    """
    flair = import_extra("flair")
    before, flair.device = flair.device, torch.get_default_device()
    try:
        yield import_extra("flair.embeddings")
    finally:
        flair.device = before


def read_origin(source: str) -> dict[str, Any] | None:
    """What a folder from train-lm or train-bpe was trained on."""
    path = Path(source, ORIGIN_FILE).expanduser()
    return dict(json.loads(path.read_bytes())) if path.is_file() else None


@contextmanager
def loading(what: str, way_out: str) -> Iterator[None]:
    """Report a failure inside Flair or gensim, which raise all kinds, as the user's input."""
    try:
        yield
    except InputError:
        raise
    except Exception as error:
        cause = str(error).strip().partition("\n")[0][:160] or type(error).__name__
        raise InputError(f"cannot load {what} ({cause})\n{way_out}") from error

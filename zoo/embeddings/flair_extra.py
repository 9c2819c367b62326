"""Reaching Flair, which is an optional dependency."""

import json
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from importlib import import_module
from pathlib import Path
from typing import Any

import torch

from datamodules.errors import InputError, first_line
from datamodules.io.downloads import DownloadError, download
from datamodules.io.storage import file_sha256, locked, write_text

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
    Its downloads take no lock and are not atomic, so ours take their place.
    """
    flair, loaders = import_extra("flair"), import_extra("flair.embeddings.token")
    fetched: list[Path] = []

    def fetch(url: str, cache_dir: Path) -> Path:
        path = flair.cache_root / cache_dir / url.rpartition("/")[2]
        fetched.append(fetch_once(url, path, download))
        return fetched[-1]

    before = flair.device, loaders.cached_path
    flair.device, loaders.cached_path = torch.get_default_device(), fetch
    try:
        yield flair.embeddings
    except Exception as error:
        if not fetched or isinstance(error, InputError | MemoryError | ImportError):
            raise
        raise InputError(
            f"{' or '.join(map(str, fetched))} is cut off or damaged ({first_line(error)})\n"
            "Delete it to fetch it again"
        ) from error
    finally:
        flair.device, loaders.cached_path = before


def fetch_once(url: str, path: Path, save: Callable[[str, Path], None]) -> Path:
    """One process saves the file, while the others that share the folder wait.

    We know no checksums for these files, so each must stay as it was when it was downloaded.
    """
    pin = path.with_name(f"{path.name}.sha256")
    if not path.is_file():
        try:
            with locked(path):
                if not path.is_file():  # another process may have been quicker
                    pin.unlink(missing_ok=True)
                    save(url, path)
                    write_text(pin, file_sha256(path))
        except OSError as error:
            raise DownloadError(
                f"cannot download {path.name} ({first_line(error)})\n"
                f"Save {url} yourself, unpacked, as {path}; or give the model other embeddings"
            ) from error
    if pin.is_file() and pin.read_text() != file_sha256(path):
        raise InputError(f"{path} has changed since it was downloaded; delete it to fetch it again")
    return path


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
        raise InputError(f"cannot load {what} ({first_line(error)})\n{way_out}") from error

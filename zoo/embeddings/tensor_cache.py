"""Costly one-off results, such as a pretrained helper model, kept on disk."""

import hashlib
from collections.abc import Callable
from pathlib import Path

import safetensors.torch
import torch
from torch import Tensor

from datamodules.io.storage import atomic_path, cache_folder, locked

_CHECKSUM_BYTES = 32


def cached_tensors(kind: str, key: str, make: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
    """One process makes them while the others wait. A damaged entry is made again.

    Making them leaves the random state alone, so a run is the same with a warm cache or a cold one.
    """
    path = cache_folder() / f"{kind}-v1" / key[:32]
    if (body := _read(path)) is None:  # no lock for a whole entry, so the cache may be read-only
        with locked(path):
            body = _read(path) or _make(path, make)
    return safetensors.torch.load(body)


def _read(path: Path) -> bytes | None:
    content = path.read_bytes() if path.exists() else b""
    checksum, body = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
    return body if hashlib.sha256(body).digest() == checksum else None


def _make(path: Path, make: Callable[[], dict[str, Tensor]]) -> bytes:
    with torch.random.fork_rng(devices=[]):
        tensors = make()
    body = safetensors.torch.save({name: x.cpu().contiguous() for name, x in tensors.items()})
    with atomic_path(path) as scratch:
        scratch.write_bytes(hashlib.sha256(body).digest() + body)
    return body

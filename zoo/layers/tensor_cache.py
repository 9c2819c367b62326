"""Costly one-off results, such as a pretrained helper model, kept on disk."""

import hashlib
from collections.abc import Callable

import safetensors.torch
import torch
from filelock import FileLock
from torch import Tensor

from datamodules.io.storage import atomic_path, cache_folder

_CHECKSUM_BYTES = 32


def cached_tensors(kind: str, key: str, make: Callable[[], dict[str, Tensor]]) -> dict[str, Tensor]:
    """One process makes them while the others wait. A damaged entry is made again.

    Making them leaves the random state alone, so a run is the same with a warm cache or a cold one.
    """
    path = cache_folder() / f"{kind}-v1" / key[:32]
    path.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(path.with_suffix(".lock")):
        content = path.read_bytes() if path.exists() else b""
        checksum, body = content[:_CHECKSUM_BYTES], content[_CHECKSUM_BYTES:]
        if hashlib.sha256(body).digest() != checksum:
            with torch.random.fork_rng(devices=[]):
                tensors = make()
            body = safetensors.torch.save(
                {name: x.cpu().contiguous() for name, x in tensors.items()}
            )
            with atomic_path(path) as scratch:
                scratch.write_bytes(hashlib.sha256(body).digest() + body)
    return safetensors.torch.load(body)

"""Outputs of frozen layers, computed when a batch first needs them and then kept on disk.

An entry is one file, named after the layer's fingerprint and the window's input arrays. It is
written atomically and carries a checksum, so runs can share a cache and damage is noticed.
"""

import hashlib
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from datamodules.io.storage import atomic_path, cache_folder, fingerprint
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.features.channels import Arrays
from zoo.features.featurizer import pad_batch, sorted_batches

KEY = "cache_key"
_POSITIONS_AT_ONCE = 1024
_CHECKSUM = struct.Struct("<I")
_LAYOUT = struct.Struct("<I4s")  # the width, and numpy's code for the type


@dataclass
class FeatureCache:
    """The entries of one embedding: a folder for each of its cacheable outputs."""

    folders: dict[str, Path]

    @classmethod
    def of(cls, embedding: WordEmbedding) -> Self:
        root, arithmetic = cache_folder() / "features-v2", _arithmetic(embedding)
        outputs = embedding.cacheable.items()
        return cls({output: root / fingerprint(key, arithmetic)[:32] for output, key in outputs})

    def look_up(self, rows: Sequence[Arrays]) -> Arrays:
        """For a batch's windows: each one's `KEY`, and the padded outputs if all are on disk."""
        keys = [
            hashlib.sha256(b"|".join(x[name].tobytes() for name in sorted(x))).digest()
            for x in rows
        ]
        found = list(map(self._read, keys))
        outputs = pad_batch(found) if all(len(x) == len(self.folders) for x in found) else {}
        return {KEY: np.stack([np.frombuffer(key, np.uint8) for key in keys]), **outputs}

    def complete(self, embedding: WordEmbedding, inputs: Inputs) -> dict[str, Tensor]:
        """The outputs for a padded batch. Windows that lack any are computed and stored."""
        keys = [key.tobytes() for key in inputs[KEY].numpy(force=True)]
        rows = list(map(self._read, keys))
        missing = [index for index, row in enumerate(rows) if len(row) < len(self.folders)]
        lengths = inputs["mask"].sum(1).tolist()
        for group in sorted_batches([lengths[index] for index in missing], _POSITIONS_AT_ONCE):
            chosen = [missing[place] for place in group]
            outputs = _compute(embedding, _without_spare_padding(inputs, chosen))
            for place, index in enumerate(chosen):
                rows[index] = {name: x[place, : lengths[index]] for name, x in outputs.items()}
                for name, path in self._paths(keys[index]).items():
                    _write(path, rows[index][name])
        weight = next(embedding.parameters())
        tensors = {name: torch.from_numpy(x) for name, x in pad_batch(rows).items()}
        return {
            name: x.to(weight.device, weight.dtype if x.is_floating_point() else x.dtype)
            for name, x in tensors.items()
        }

    def _read(self, key: bytes) -> Arrays:
        entries = {output: _read(path) for output, path in self._paths(key).items()}
        return {output: entry for output, entry in entries.items() if entry is not None}

    def _paths(self, key: bytes) -> dict[str, Path]:
        name = key.hex()
        return {output: folder / name[:2] / name[2:40] for output, folder in self.folders.items()}


def _arithmetic(embedding: WordEmbedding) -> list[object]:
    """Keeps rounded features apart. Weights that were once rounded show it in their values."""
    assert embedding.frozen is not None
    weight = next(embedding.frozen.parameters())
    sample = weight.detach().flatten()[:: max(1, weight.numel() // 64)].tolist()
    return [str(weight.dtype), torch.get_float32_matmul_precision(), sample]


def _without_spare_padding(inputs: Inputs, rows: list[int]) -> Inputs:
    """Some rows of a batch. Where the mask is one of tokens, it tells how many of them to keep."""
    by_token = inputs["ids"].shape == inputs["mask"].shape
    width = int(inputs["mask"][rows].sum(1).max()) if by_token else None
    return {name: x[rows] if name == KEY else x[rows, :width] for name, x in inputs.items()}


@torch.no_grad()
def _compute(embedding: WordEmbedding, inputs: Inputs) -> Arrays:
    with torch.autocast(inputs["mask"].device.type, enabled=False):
        outputs = embedding.run_frozen(inputs)
    return {
        name: (x.float() if x.is_floating_point() else x).numpy(force=True)
        for name, x in outputs.items()
    }


def _write(path: Path, states: NDArray[Any]) -> None:
    body = _LAYOUT.pack(states.shape[1], states.dtype.str.encode()) + states.tobytes()
    with atomic_path(path) as scratch:
        scratch.write_bytes(_CHECKSUM.pack(zlib.crc32(body)) + body)


def _read(path: Path) -> NDArray[Any] | None:
    try:
        content = memoryview(path.read_bytes())
        (checksum,), body = _CHECKSUM.unpack_from(content), content[_CHECKSUM.size :]
        width, code = _LAYOUT.unpack_from(body)
    except (FileNotFoundError, struct.error):
        return None
    if zlib.crc32(body) != checksum:
        return None
    return np.frombuffer(body[_LAYOUT.size :], code.rstrip(b"\0").decode()).reshape(-1, width)

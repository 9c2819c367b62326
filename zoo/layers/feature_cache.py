"""Outputs of frozen layers, computed once and kept on disk.

An entry is one file, named after the layer's fingerprint and the window's input arrays. It is
written atomically and carries a checksum, so runs can share a cache and damage is noticed.
"""

import hashlib
import struct
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from tqdm import tqdm

from datamodules.io.storage import atomic_path, cache_folder
from zoo.features.channels import Arrays
from zoo.features.featurizer import pad_batch
from zoo.features.windowed import sorted_batches
from zoo.layers.embedding import WordEmbedding

_HEADER = struct.Struct("<II")  # checksum, width
_POSITIONS_PER_BATCH = 2048


@dataclass
class FeatureCache:
    """The entries of one embedding: a folder for each of its cacheable outputs."""

    folders: dict[str, Path]

    @classmethod
    def of(cls, embedding: WordEmbedding) -> "FeatureCache":
        root = cache_folder() / "features-v1"
        return cls({output: root / key[:32] for output, key in embedding.cacheable.items()})

    def read(self, row: Arrays) -> Arrays:
        """The whole entries for one window. What is missing or damaged is left out."""
        entries = {output: _read(path) for output, path in self._paths(row).items()}
        return {output: entry for output, entry in entries.items() if entry is not None}

    def fill(
        self, embedding: WordEmbedding, rows: Sequence[Arrays], rank: int = 0, ranks: int = 1
    ) -> None:
        """Compute what is missing.

        Each rank takes its own share first and then whatever is still missing. So ranks split the
        work without waiting for each other, whether or not they share a disk.
        """
        groups = sorted_batches([len(row["ids"]) for row in rows], _POSITIONS_PER_BATCH)
        every = [[rows[index] for index in group] for group in groups]
        batches = [
            batch for turn in range(ranks) for batch in every[(rank + turn) % ranks :: ranks]
        ]
        sizes = [sum(len(row["ids"]) for row in batch) for batch in batches]
        bar = tqdm(desc="Caching frozen features", total=sum(sizes), delay=3, disable=rank > 0)
        with bar:
            for batch, size in zip(batches, sizes, strict=True):
                # A whole batch is redone, so that its rounding does not depend on what was cached.
                if any(len(self.read(row)) < len(self.folders) for row in batch):
                    self._compute(embedding, batch)
                bar.update(size)

    @torch.no_grad()
    def _compute(self, embedding: WordEmbedding, rows: Sequence[Arrays]) -> None:
        device = next(embedding.parameters()).device
        inputs = {key: torch.from_numpy(x).to(device) for key, x in pad_batch(rows).items()}
        with torch.autocast(device.type, enabled=False):
            outputs = {
                key: x.float().numpy(force=True) for key, x in embedding.run_frozen(inputs).items()
            }
        for index, row in enumerate(rows):
            for output, path in self._paths(row).items():
                _write(path, outputs[output][index, : len(row["mask"])])

    def _paths(self, row: Arrays) -> dict[str, Path]:
        key = hashlib.sha256(b"|".join(row[name].tobytes() for name in sorted(row))).hexdigest()
        return {output: folder / key[:2] / key[2:40] for output, folder in self.folders.items()}


def _write(path: Path, states: NDArray[np.float32]) -> None:
    body, width = states.astype("<f4").tobytes(), states.shape[1]
    with atomic_path(path) as scratch:
        scratch.write_bytes(_HEADER.pack(zlib.crc32(body, width), width) + body)


def _read(path: Path) -> NDArray[np.float32] | None:
    try:
        content = path.read_bytes()
        checksum, width = _HEADER.unpack_from(content)
    except (FileNotFoundError, struct.error):
        return None
    body = memoryview(content)[_HEADER.size :]
    if not body or zlib.crc32(body, width) != checksum:
        return None
    return np.frombuffer(body, dtype="<f4").reshape(-1, width)

"""Compact word scores on disk, from which ensembles are rebuilt. They hold no text."""

import zipfile
import zlib
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from numpy.typing import NDArray

from datamodules.errors import InputError
from datamodules.io.storage import atomic_path
from datamodules.text.spans import Range

FORMAT = 1


@dataclass
class WordScores:
    """For each post its id, its words' positions and their scores, kept in half precision."""

    ids: list[str]
    words: list[list[Range]]
    scores: list[NDArray[np.float32]]

    def write(self, folder: Path, split: str) -> None:
        edges = [np.diff(np.array(words, np.int64).ravel(), prepend=0) for words in self.words]
        with atomic_path(_path(folder, split)) as scratch:
            np.savez_compressed(
                scratch,
                format=FORMAT,
                ids=self.ids,
                lengths=[len(words) for words in self.words],
                edges=np.concatenate(edges).astype(np.uint32),
                scores=np.concatenate(self.scores).astype(np.float16),
            )

    @classmethod
    def read(cls, folder: Path, split: str) -> Self:
        path = _path(folder, split)
        if not path.is_file():
            command = "validate" if split == "val" else split
            raise InputError(f"{folder} has no {path.name}; run lightning {command} for it first")
        try:
            with path.open("rb") as file:
                saved = dict(np.load(file, allow_pickle=False))
            version, ids, ends = (
                saved["format"],
                saved["ids"].tolist(),
                saved["lengths"].cumsum()[:-1],
            )
            edges, scores = np.split(saved["edges"], 2 * ends), np.split(saved["scores"], ends)
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile, zlib.error) as error:
            raise InputError(f"{path} is damaged, or holds no word scores") from error
        if version > FORMAT:
            raise InputError(f"{path} has format {version}; upgrade toxic-zoo to read it")
        words = [list(map(tuple, steps.cumsum().reshape(-1, 2).tolist())) for steps in edges]
        return cls(ids, words, [post.astype(np.float32) for post in scores])


def _path(folder: Path, split: str) -> Path:
    return folder / f"scores-{split}.npz"

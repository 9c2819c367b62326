"""A teacher: any detector, with its scores cached."""

import logging
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

import zoo
from datamodules.errors import InputError
from datamodules.io.storage import file_sha256, fingerprint
from datamodules.scored import Scores
from zoo.layers.tensor_cache import cached_tensors
from zoo.pretrained import locate
from zoo.runs.record import member_folders, read_record

log = logging.getLogger(__name__)


class Teacher:
    """From a trained model's name, a checkpoint, a bundle, or the folder of any run."""

    def __init__(self, source: str) -> None:
        self.path = locate(source)
        self.files = _files_of(self.path)
        if not self.files:
            raise InputError(f"there is no trained teacher at {source}; check --model.teacher")

    @property
    def sha256(self) -> str:
        hashes = list(map(file_sha256, self.files))
        record = read_record(self.path) or {}
        combining = record["config"] if "members" in record else None
        return fingerprint(hashes, combining) if combining or hashes[1:] else hashes[0]

    def scores(self, texts: Sequence[str], device: torch.device) -> list[Scores]:
        """For each text, a score per word."""

        def label() -> dict[str, Tensor]:
            only_torch = all(path.suffix == ".ckpt" for path in self.files)
            detector = zoo.load(self.path, device=str(device) if only_torch else "cpu")
            if not detector.marks_words:
                raise InputError(f"{self.path} holds a classifier; the teacher must be a tagger")
            log.info("Labelling %d texts with %s", len(texts), self.path)
            scores = [post.scores for post in detector.scored_posts(texts, cached=True)]
            return {
                "scores": torch.from_numpy(np.concatenate(scores)),
                "lengths": torch.tensor(list(map(len, scores))),
            }

        labels = cached_tensors("soft-labels", fingerprint(self.sha256, texts), label)
        return np.split(labels["scores"].numpy(), labels["lengths"].cumsum(0)[:-1].tolist())


def _files_of(path: Path) -> list[Path]:
    """The checkpoints and bundle manifests that decide a model's scores."""
    if not path.is_dir():
        return [path] if path.is_file() else []
    if "members" in (record := read_record(path) or {}):
        members = list(map(_files_of, member_folders(path, record)))
        return [file for files in members for file in files] if all(members) else []
    patterns = ("manifest.json", "fold-*/best.ckpt", "best.ckpt", "*.ckpt")
    return next(filter(None, (sorted(path.glob(pattern)) for pattern in patterns)), [])

"""A trained tagger, or the calibrated mean of several, as a source of soft labels."""

import logging
from collections.abc import Sequence
from pathlib import Path

import torch
from torch import Tensor

from datamodules.errors import InputError
from datamodules.io.storage import file_sha256, fingerprint
from ensembles.scores import Calibration
from zoo.layers.tensor_cache import cached_tensors
from zoo.models.core.checkpoint import load_model
from zoo.runs.record import member_folders, read_record

log = logging.getLogger(__name__)


class Teacher:
    """From a checkpoint, or from the run folder of `toxic-zoo ensemble --method mean`."""

    def __init__(self, source: str) -> None:
        path = Path(source).expanduser()
        self.checkpoints, self._calibrations = [path], list[Calibration]()
        if path.is_dir():
            record = read_record(path) or {}
            if record.get("config", {}).get("method") != "mean":
                raise InputError(f"the teacher {path} is no checkpoint, nor a mean ensemble's run")
            self.checkpoints = [folder / "best.ckpt" for folder in member_folders(path, record)]
            self._calibrations = [Calibration(**x) for x in record["config"]["calibrations"]]
        for checkpoint in self.checkpoints:
            if not checkpoint.is_file():
                raise InputError(
                    f"there is no teacher checkpoint at {checkpoint}; check --model.teacher"
                )

    @property
    def sha256(self) -> str:
        hashes = list(map(file_sha256, self.checkpoints))
        return fingerprint(hashes) if self._calibrations else hashes[0]

    def scores(self, texts: Sequence[str], device: torch.device) -> Sequence[Tensor]:
        """For each text, a score per word. Each checkpoint labels once, into the cache."""
        members = [_labels(checkpoint, texts, device) for checkpoint in self.checkpoints]
        scores = members[0]["scores"]
        if self._calibrations:
            pairs = zip(self._calibrations, members, strict=True)
            scores = torch.stack([torch.from_numpy(fit(x["scores"])) for fit, x in pairs]).mean(0)
        return torch.split(scores, members[0]["lengths"].tolist())


def _labels(checkpoint: Path, texts: Sequence[str], device: torch.device) -> dict[str, Tensor]:
    def label() -> dict[str, Tensor]:
        if (tagger := load_model(checkpoint)).task != "spans":
            raise InputError(f"{checkpoint} holds a classifier; the teacher must be a tagger")
        log.info("Labelling %d texts with %s", len(texts), checkpoint)
        posts = tagger.to(device).tag(texts, cached=True)
        return {
            "scores": torch.cat([torch.from_numpy(post.scores) for post in posts]),
            "lengths": torch.tensor([len(post.scores) for post in posts]),
        }

    return cached_tensors("soft-labels", fingerprint(file_sha256(checkpoint), texts), label)

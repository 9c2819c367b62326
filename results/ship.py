"""Make a run's best checkpoint small enough to ship."""

import argparse
import io
import json
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from datamodules.io.storage import atomic_path
from zoo.decoding.decoders import ThresholdDecoder
from zoo.models.core.checkpoint import KEY, Checkpoint, load_model, read_checkpoint, stored_record
from zoo.models.core.shared_backbone import leave_out_backbone
from zoo.runs.record import read_record

_NEEDED_FOR_SCORING = ("epoch", "global_step", "pytorch-lightning_version", "hyper_parameters", KEY)


def for_shipping(run: Path, threshold: float | None = None, **stored: Any) -> Checkpoint:
    """Weights in half precision, and nothing that only a resume needs.

    `stored` takes the place of what the run stored, such as its `scale` or `languages`.
    """
    checkpoint = read_checkpoint(run)
    checkpoint[KEY] |= {name: x for name, x in stored.items() if x is not None}
    if threshold is not None:
        checkpoint[KEY]["decoder"] = asdict(ThresholdDecoder(threshold))
    record = stored_record(checkpoint)
    record["training"] = (read_record(run) or record)["training"]  # with the epochs after the best
    model = load_model(run)
    model.fold_weights()
    trained = model.state_dict()
    weights = {name: _compact(trained[name]) for name in checkpoint["state_dict"]}
    leave_out_backbone(checkpoint[KEY])
    for _, blueprint in checkpoint[KEY]["embeddings"].values():
        _halve_parents(blueprint)
    kept = {key: checkpoint[key] for key in _NEEDED_FOR_SCORING}
    return kept | {"state_dict": weights, "callbacks": {"Recorder": record}}


def _halve_parents(blueprint: dict[str, Any]) -> None:
    """An encoder that started from another run carries that run's weights."""
    if (parent := blueprint.get("parent")) and "weights" in parent:
        parent["weights"] = {name: _compact(x) for name, x in parent["weights"].items()}
        parent["label"] += "-half"  # it identifies the weights in the feature cache
        _halve_parents(parent["blueprint"])


def _compact(weight: Tensor) -> Tensor:
    """In half precision. A weight that is all zeros is stored as one zero."""
    if not weight.is_floating_point():
        return weight
    return weight.half() if weight.any() else weight.new_zeros(()).expand_as(weight)


def save_compressed(checkpoint: Checkpoint, target: Path) -> None:
    """A checkpoint is a zip archive, and torch reads a deflated one too. Tokenizers shrink most."""
    torch.save(checkpoint, plain := io.BytesIO())
    with (
        zipfile.ZipFile(plain) as source,
        atomic_path(target) as scratch,
        zipfile.ZipFile(scratch, "w") as archive,
    ):
        for entry in source.infolist():
            archive.writestr(entry.filename, source.read(entry), zipfile.ZIP_DEFLATED, 9)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m results.ship", description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--threshold", type=float, help="in place of the run's own decoder")
    parser.add_argument("--scale", type=Path, help="a file from results.scale")
    parser.add_argument("--languages", nargs="+", help="in place of those that training found")
    options = parser.parse_args()
    scale = options.scale and json.loads(options.scale.read_text())
    shipped = for_shipping(options.run, options.threshold, scale=scale, languages=options.languages)
    save_compressed(shipped, options.target)

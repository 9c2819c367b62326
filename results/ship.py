"""Make a run's best checkpoint small enough to ship."""

import argparse
from dataclasses import asdict
from pathlib import Path
from typing import Any

import torch
from torch import Tensor

from datamodules.io.storage import atomic_path
from zoo.decoding.decoders import ThresholdDecoder
from zoo.models.core.checkpoint import KEY, Checkpoint, load_model, read_checkpoint, stored_record
from zoo.runs.record import read_record

_NEEDED_FOR_SCORING = ("epoch", "global_step", "pytorch-lightning_version", "hyper_parameters", KEY)


def for_shipping(run: Path, threshold: float | None = None) -> Checkpoint:
    """Weights in half precision, and nothing that only a resume needs."""
    checkpoint = read_checkpoint(run)
    if threshold is not None:
        checkpoint[KEY]["decoder"] = asdict(ThresholdDecoder(threshold))
    record = stored_record(checkpoint)
    record["training"] = (read_record(run) or record)["training"]  # with the epochs after the best
    model = load_model(run)
    model.fold_weights()
    trained = model.state_dict()
    weights = {name: _compact(trained[name]) for name in checkpoint["state_dict"]}
    for _, blueprint in checkpoint[KEY]["embeddings"].values():
        _halve_parents(blueprint)
    kept = {key: checkpoint[key] for key in _NEEDED_FOR_SCORING}
    return kept | {"state_dict": weights, "callbacks": {"Recorder": record}}


def _halve_parents(blueprint: dict[str, Any]) -> None:
    """An encoder that started from another run carries that run's weights."""
    if parent := blueprint.get("parent"):
        parent["weights"] = {name: _compact(x) for name, x in parent["weights"].items()}
        parent["label"] += "-half"  # it identifies the weights in the feature cache
        _halve_parents(parent["blueprint"])


def _compact(weight: Tensor) -> Tensor:
    """In half precision. A weight that is all zeros is stored as one zero."""
    if not weight.is_floating_point():
        return weight
    return weight.half() if weight.any() else weight.new_zeros(()).expand_as(weight)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m results.ship", description=__doc__)
    parser.add_argument("run", type=Path)
    parser.add_argument("target", type=Path)
    parser.add_argument("--threshold", type=float, help="in place of the run's own decoder")
    options = parser.parse_args()
    with atomic_path(options.target) as scratch, scratch.open("wb") as file:
        torch.save(for_shipping(options.run, options.threshold), file)

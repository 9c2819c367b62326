"""Make a run's best checkpoint small enough to ship: python -m zoo.training.shipping RUN FILE"""

import sys
from pathlib import Path

import torch

from datamodules.io.storage import atomic_path
from zoo.models.core.checkpoint import KEY, Checkpoint, read_checkpoint, stored_record
from zoo.runs.record import read_record

_NEEDED_FOR_SCORING = ("epoch", "global_step", "pytorch-lightning_version", "hyper_parameters", KEY)


def for_shipping(run: Path) -> Checkpoint:
    """Weights in half precision, and nothing that only a resume needs."""
    checkpoint = read_checkpoint(run)
    record = stored_record(checkpoint)
    record["training"] = (read_record(run) or record)["training"]  # with the epochs after the best
    weights = {
        name: weight.half() if weight.is_floating_point() else weight
        for name, weight in checkpoint["state_dict"].items()
    }
    kept = {key: checkpoint[key] for key in _NEEDED_FOR_SCORING}
    return kept | {"state_dict": weights, "callbacks": {"Recorder": record}}


if __name__ == "__main__":
    run, target = sys.argv[1:]
    with atomic_path(Path(target)) as scratch, scratch.open("wb") as file:
        torch.save(for_shipping(Path(run)), file)

"""The toxic backbone ships once, and the other shipped checkpoints only name it.

Reading one fills the backbone in, so any checkpoint that is saved from it holds its own copy.
"""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from datamodules.errors import InputError
from datamodules.io.storage import file_sha256
from zoo.pretrained import BACKBONE, FOLDER

Stored = dict[str, Any]
_FILE = FOLDER / BACKBONE / "best.ckpt"


def parent_label(source: str, checkpoint: Path) -> str:
    """What identifies the weights that an encoder starts from."""
    return f"{source}@{file_sha256(checkpoint)[:40]}"


def leave_out_backbone(entry: Stored) -> None:
    """`entry` is our part of a checkpoint."""
    for parent in _parents(entry):
        if parent["label"] == parent_label(BACKBONE, _FILE):
            del parent["blueprint"], parent["weights"]


def fill_in_backbone(entry: Stored, read: Callable[[Path], Stored], name: object) -> None:
    for parent in (x for x in _parents(entry) if "weights" not in x):
        if not _FILE.is_file() or parent["label"] != parent_label(BACKBONE, _FILE):
            raise InputError(
                f"{name} was shipped with another {BACKBONE} than this install has; "
                "load the model by its name"
            )
        backbone, prefix = read(_FILE), "network.embed.encoder."
        _, parent["blueprint"] = backbone["toxic_zoo"]["embeddings"]["encoder"]
        parent["weights"] = {
            key.removeprefix(prefix): weight
            for key, weight in backbone["state_dict"].items()
            if key.startswith(prefix)
        }


def _parents(entry: Stored) -> Iterator[Stored]:
    blueprints = (blueprint for _, blueprint in entry.get("embeddings", {}).values())
    return filter(None, (blueprint.get("parent") for blueprint in blueprints))

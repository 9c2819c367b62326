"""Putting an evaluation into a run folder, or predictions into a file."""

import copy
import multiprocessing
import sys
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import cast

from lightning.pytorch import Callback, LightningModule, Trainer

from datamodules.examples import Example, Split
from datamodules.io.storage import file_sha256, write_text
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import Checkpoint, model_name, stored_record
from zoo.runs.folder import RunFolder
from zoo.runs.own_files import data_settings, describe_data
from zoo.runs.record import Record, environment
from zoo.training.recipe import BATCH_SIZES, data_changes, model_changes
from zoo.training.recorder import describe_devices

_TIMED_POSTS = 100


def record_of(checkpoint: Checkpoint, path: Path | None, model: ZooModel, data: Record) -> Record:
    """The unscored record of a checkpoint, as evaluated now: with this model and this data."""
    record: Record = copy.deepcopy(stored_record(checkpoint)) | {"checkpoint": None}
    if path:
        beside = RunFolder(path.parent).record
        if "training" in beside and beside.get("run_id") == record.get("run_id"):
            record["training"] = beside["training"]  # the epochs after the best one count too
            record["config"] = beside["config"]  # and so does a limit that a resume has raised
        record["checkpoint"] = {"epoch": checkpoint["epoch"], "step": checkpoint["global_step"]}
        record["weights"] = [file_sha256(path)]
    record["model"] = model_name(type(model))
    settings = {"class_path": record["model"], "init_args": dict(model.hparams)}
    record["config"] = record.get("config", {}) | {"model": settings}
    record["data"] = record.get("data", {}) | describe_data(data)
    return record


def same_evaluation(record: Record, folder: RunFolder, model_class: type) -> bool:
    """Whether a folder's record is of the same weights, settings and posts."""
    earlier = folder.record
    if not earlier or "run_id" not in record:
        return False
    if any(record[key] != earlier.get(key) for key in ("run_id", "checkpoint")):
        return False
    before, now = (x["config"]["model"]["init_args"] for x in (earlier, record))
    data = data_changes(*(data_settings(x["data"], folder.path) for x in (earlier, record)))
    changes = [*model_changes(before, now, model_class), *data]
    return {change.setting for change in changes} <= BATCH_SIZES


class SaveResults(Callback):
    """Writes what a command has found. A callback can, even where a strategy spawns its ranks.

    Attributes:
        record: Set it before `validate` or `test`, whose results then go into the `folder`.
        output: Set it before `predict`, whose answers by that `decoding` then go into this file.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.record: Record = {}
        self.output: Path | None = None
        self.decoding: str | None = None

    def setup(self, trainer: Trainer, pl_module: LightningModule, stage: str) -> None:
        if multiprocessing.parent_process():  # a spawned rank would draw its bars among the results
            sys.stdout = sys.stderr

    def on_validation_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.record and trainer.is_global_zero:
            split: Split = "test" if trainer.testing else "val"
            save_evaluation(RunFolder(self.folder), self.record, cast(ZooModel, pl_module), split)

    on_test_end = on_validation_end

    def on_predict_end(self, trainer: Trainer, pl_module: LightningModule) -> None:
        if self.output and trainer.is_global_zero:
            model = cast(ZooModel, pl_module)
            write_text(self.output, model.task.format_posts(model.predictions, self.decoding))


def save_evaluation(folder: RunFolder, record: Record, model: ZooModel, split: Split) -> None:
    """Write the model's latest predictions and their scores."""
    record = record | model.task.as_stored() | ({} if model.trains else model.describe())
    if same_evaluation(record, folder, type(model)):
        folder.record |= {x: record[x] for x in record.keys() & {"training", "config", "weights"}}
        folder.record["data"] |= describe_data(record["data"]["settings"])
    else:
        folder.start(record)
    record, examples = folder.record, [post.example for post in model.predictions]
    record["dataset"] = model.splits.name
    if model.task.marks_words and model.embeddings:
        record["decoder"] = asdict(model.decoder)
    record["data"]["files"] = record["data"].get("files", {}) | model.splits.store.hashes
    folder.add_posts(split, model.predictions, model.splits.history.learned_among(examples))
    if split == "test":
        record["posts_per_second"] = round(posts_per_second(model, examples), 1)
        record["tested_with"] = environment()
        record["tested_with"]["hardware"] |= describe_devices(model.trainer)
    folder.save()


def posts_per_second(model: ZooModel, examples: Sequence[Example]) -> float:
    """From text to result with no cached features, on evenly spaced posts."""
    texts = [e.text for e in examples[:: max(1, len(examples) // _TIMED_POSTS)]]
    started = time.perf_counter()
    model.tag(texts)
    return len(texts) / (time.perf_counter() - started)

"""Putting an evaluation into a run folder."""

import copy
import time
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from datamodules.examples import Example, describe_posts
from datamodules.io.storage import fingerprint
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import model_name, stored_record
from zoo.runs.outputs import clear_results, save_posts
from zoo.runs.record import (
    Record,
    environment,
    read_record,
    write_record,
)
from zoo.training.recipe import data_changes, model_changes
from zoo.training.recorder import describe_devices

_TIMED_POSTS = 100


def record_of(checkpoint: dict[str, Any], path: Path, model: ZooModel, data: Record) -> Record:
    """The unscored record of a checkpoint, as evaluated now: with this model and this data."""
    record: Record = copy.deepcopy(stored_record(checkpoint))
    beside = read_record(path.parent)
    if beside and "training" in beside and beside.get("run_id") == record.get("run_id"):
        record["training"] = beside["training"]  # the epochs after the best one count too
        record["config"] = beside["config"]  # and so does a limit that a resume has raised
    record |= {"model": model_name(type(model)), **model.task.as_stored()}
    record["checkpoint"] = {"epoch": checkpoint["epoch"], "step": checkpoint["global_step"]}
    record.setdefault("config", {})["model"] = {
        "class_path": record["model"],
        "init_args": dict(model.hparams),
    }
    record.setdefault("data", {})["settings"] = data
    return record


def record_of_hub_model(model: ZooModel, data: Record) -> Record:
    """The same for a model that was trained elsewhere. Its revision stands for its weights."""
    name, source = f"zoo.{type(model).__name__}", model.embeddings["encoder"].source
    return {
        "run_id": fingerprint(source, dict(model.hparams))[:32],
        "model": name,
        **model.task.as_stored(),
        "backbone": source,
        "embeddings": {"encoder": source},
        "parameters": {"total": sum(x.numel() for x in model.parameters()), "trainable": 0},
        "checkpoint": None,
        "data": {"settings": data},
        "config": {"model": {"class_path": name, "init_args": dict(model.hparams)}},
        **environment(),
    }


def same_evaluation(record: Record, earlier: Record | None, model_class: type) -> bool:
    """Whether two records are of the same weights, settings and posts."""
    if earlier is None or "run_id" not in record:
        return False
    if any(record[key] != earlier.get(key) for key in ("run_id", "checkpoint")):
        return False
    before, now = (x["config"]["model"]["init_args"] for x in (earlier, record))
    data_before, data_now = (
        x["data"]["settings"] | {"batch_size": None} for x in (earlier, record)
    )
    return not any(
        [*model_changes(before, now, model_class), *data_changes(data_before, data_now, None)]
    )


def save_evaluation(folder: Path, record: Record, model: ZooModel, split: str) -> Record:
    """Write the model's latest predictions and their scores. Returns the record as saved."""
    earlier = read_record(folder)
    if earlier is not None and same_evaluation(record, earlier, type(model)):
        record = earlier | {key: record[key] for key in record.keys() & {"training", "config"}}
    else:
        clear_results(folder)
    posts = model.predictions
    examples = [post.example for post in posts]
    record["dataset"] = model.splits.name
    if model.task.marks_words:
        record["decoder"] = asdict(model.decoder)
    record["data"]["files"] = record["data"].get("files", {}) | model.splits.store.hashes
    record["data"][split] = describe_posts(examples)
    record.setdefault("scores", {})[split] = save_posts(folder, model.task, posts, split)
    record["times_scored_on_test"] = (earlier or {}).get("times_scored_on_test", 0) + (
        split == "test"
    )
    if split == "test":
        model.to(model.trainer.strategy.root_device)
        record["posts_per_second"] = round(posts_per_second(model, examples), 1)
        record["tested_with"] = environment()
        record["tested_with"]["hardware"] |= describe_devices(model.trainer)
    write_record(folder, record)
    return record


def posts_per_second(model: ZooModel, examples: Sequence[Example]) -> float:
    """From text to result with no cached features, on evenly spaced posts."""
    texts = [e.text for e in examples[:: max(1, len(examples) // _TIMED_POSTS)]]
    started = time.perf_counter()
    model.tag(texts)
    return len(texts) / (time.perf_counter() - started)

"""Putting an evaluation into a run folder."""

import copy
import time
from dataclasses import asdict
from pathlib import Path
from typing import Any

from datamodules.examples import describe_posts
from datamodules.predictions import write_span_predictions
from datamodules.spans import to_offsets
from datamodules.word_scores import WordScores
from zoo.decoding.tagged import score_posts
from zoo.models.checkpoint import model_name
from zoo.models.tagger import SpanTagger
from zoo.training.record import (
    PREDICTION_FILES,
    Record,
    clear_results,
    environment,
    read_record,
    write_record,
)
from zoo.training.recorder import describe_devices, stored_record

_TIMED_POSTS = 100


def record_of(checkpoint: dict[str, Any], path: Path, model: SpanTagger, data: Record) -> Record:
    """The unscored record of a checkpoint, as evaluated now: with this model and this data."""
    record: Record = copy.deepcopy(stored_record(checkpoint))
    beside = read_record(path.parent)
    if beside and "training" in beside and beside.get("run_id") == record.get("run_id"):
        record["training"] = beside["training"]  # the epochs after the best one count too
    record["model"], record["task"] = model_name(type(model)), model.task
    record["checkpoint"] = {"epoch": checkpoint["epoch"], "step": checkpoint["global_step"]}
    record.setdefault("config", {})["model"] = {
        "class_path": record["model"],
        "init_args": dict(model.hparams),
    }
    record.setdefault("data", {})["settings"] = data
    return record


def same_evaluation(one: Record, other: Record | None) -> bool:
    """Whether two records are of the same weights, settings and posts."""

    def identity(record: Record) -> list[object]:
        data = record.get("data", {}).get("settings", {}) | {"batch_size": None}
        return [record.get("run_id"), record.get("checkpoint"), record["config"].get("model"), data]

    return other is not None and "run_id" in one and identity(one) == identity(other)


def save_evaluation(folder: Path, record: Record, model: SpanTagger, split: str) -> Record:
    """Write the model's latest predictions and their scores. Returns the record as saved."""
    earlier = read_record(folder)
    if earlier is not None and same_evaluation(record, earlier):
        record = earlier
    else:
        clear_results(folder)
    posts = model.predictions
    ids = [post.example.id for post in posts]
    WordScores(ids, [p.words for p in posts], [p.scores for p in posts]).write(folder, split)
    record["dataset"] = model.splits.name
    record["decoder"] = asdict(model.decoder)
    record["data"]["files"] = record["data"].get("files", {}) | model.splits.store.hashes
    record["data"][split] = describe_posts([post.example for post in posts])
    record.setdefault("scores", {})[split] = {k: x._asdict() for k, x in score_posts(posts).items()}
    record["times_scored_on_test"] = (earlier or {}).get("times_scored_on_test", 0) + (
        split == "test"
    )
    if split == "test":
        tuned = {post.example.id: to_offsets(post.spans) for post in posts}
        native = {post.example.id: to_offsets(post.native_spans) for post in posts}
        write_span_predictions(folder / PREDICTION_FILES["tuned"], tuned)
        write_span_predictions(folder / PREDICTION_FILES["native"], native)
        record["posts_per_second"] = _posts_per_second(model)
        record["tested_with"] = environment()
        record["tested_with"]["hardware"] |= describe_devices(model.trainer)
    write_record(folder, record)
    return record


def _posts_per_second(model: SpanTagger) -> float:
    """From text to spans with no cached features, on evenly spaced posts."""
    posts = model.predictions[:: max(1, len(model.predictions) // _TIMED_POSTS)]
    model.to(model.trainer.strategy.root_device)
    started = time.perf_counter()
    model.tag(post.example.text for post in posts)
    return round(len(posts) / (time.perf_counter() - started), 1)

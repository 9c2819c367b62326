"""One run from trained folds: out-of-fold scores, and the mean of the folds' probabilities."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
from lightning.pytorch import Trainer

from datamodules.errors import InputError
from datamodules.examples import Example, describe_posts
from datamodules.io.storage import fingerprint
from datamodules.splits import Splits
from datamodules.text.words import Tag
from zoo.features.windowed import ReadPost
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import load_model
from zoo.models.core.tagger import SpanTagger
from zoo.runs.outputs import save_posts, scores_of
from zoo.runs.record import Record, clear_results, environment, read_record, write_record
from zoo.training.folds import Folds
from zoo.training.recorder import describe_devices
from zoo.training.results import posts_per_second


def average_folds(folds: Folds, test_set: Splits | None, folder: Path) -> Record:
    """Where the data has no validation set of its own, the out-of-fold posts serve as one."""
    earlier = read_record(folder) or {}
    first, records = folds.splits(1), [_record(folds, fold) for fold in folds.numbers]
    shared = {"val": first.tuning} if first.has_validation else {}
    shared |= {"test": test_set["test"]} if test_set else {}
    accelerator = folds.config["trainer"].get("accelerator", "auto")
    trainer = Trainer(accelerator=accelerator, devices=1, logger=False)
    device = trainer.strategy.root_device

    out_of_fold: list[ReadPost] = []
    readings: dict[str, list[list[ReadPost]]] = {split: [] for split in shared}
    seconds_per_post = 0.0
    for fold in folds.numbers:
        model = load_model(folds.path(fold) / "best.ckpt", folds.model_class).to(device)
        out_of_fold += _read(model, folds.splits(fold).divided_train[1])
        for split, examples in shared.items():
            readings[split].append(_read(model, examples))
        if test_set:
            seconds_per_post += 1 / posts_per_second(model, test_set["test"])
    means = {"val": out_of_fold} | {split: _mean(each) for split, each in readings.items()}

    record = _joined(records) | environment()
    record["hardware"] |= describe_devices(trainer)
    if isinstance(model, SpanTagger):
        model.decoder, _ = model.best_decoder(means["val"])
        record["decoder"] = asdict(model.decoder)
    clear_results(folder)
    record["scores"] = {"out_of_fold": scores_of(model.decode(out_of_fold))}
    for split, read in means.items():
        record["scores"][split] = save_posts(folder, model.decode(read), split)
        record["data"][split] = describe_posts([example for example, _, _ in read])
    record["data"]["files"] |= folds.store.hashes
    record["times_scored_on_test"] = earlier.get("times_scored_on_test", 0) + bool(test_set)
    if test_set:
        record["dataset"], record["posts_per_second"] = (
            test_set.name,
            round(1 / seconds_per_post, 1),
        )
        record["data"]["settings"] |= {
            "dataset": test_set.dataset,
            "test": test_set.files.get("test"),
        }
    write_record(folder, record)
    return record


def _record(folds: Folds, fold: int) -> Record:
    record = read_record(folds.path(fold)) or {}
    if record["data"]["train"] != describe_posts(folds.splits(fold)["train"]):
        raise InputError(
            f"the training set has changed since {folds.path(fold)} was trained; "
            "choose another --run_dir"
        )
    return record


def _read(model: ZooModel[Any], examples: Sequence[Example]) -> list[ReadPost]:
    read = model.apply_to((example.text for example in examples), model.read_words, cached=True)
    return [(e, words, outputs) for e, (_, words, outputs) in zip(examples, read, strict=True)]


def _mean(readings: Sequence[Sequence[ReadPost]]) -> list[ReadPost]:
    """The mean of the folds' scores, and the native tags that most folds give."""
    means = []
    for post in zip(*readings, strict=True):
        example, words, outputs = post[0]
        each = {key: np.stack([output[key] for _, _, output in post]) for key in outputs}
        mean = {"scores": each["scores"].mean(0)} if each else {}
        if "tags" in each:
            toxic, opening = (
                2 * (x.sum(0)) > len(post) for x in (each["tags"] > 0, each["tags"] == Tag.BEGIN)
            )
            mean["tags"] = toxic * np.where(opening, Tag.BEGIN, Tag.INSIDE)
        means.append((example, words, mean))
    return means


def _joined(records: Sequence[Record]) -> Record:
    """The first fold's facts, with the costs of all."""
    first = records[0]
    kept = (
        "model",
        "task",
        "dataset",
        "trained_on",
        "seed",
        "backbone",
        "embeddings",
        "extra_data",
    )
    return {
        "run_id": fingerprint([record["run_id"] for record in records])[:32],
        **{key: first[key] for key in kept},
        "folds": [
            {key: record[key] for key in ("run_id", "commit", "checkpoint", "training", "scores")}
            for record in records
        ],
        "parameters": {
            "total": first["parameters"]["total"]
            + sum(x["parameters"]["trainable"] for x in records[1:]),
            "trainable": sum(record["parameters"]["trainable"] for record in records),
        },
        "training": {
            key: round(sum(record["training"][key] for record in records), 1)
            for key in ("preparation_seconds", "seconds")
        },
        "data": {
            "settings": first["data"]["settings"] | {"fold": None},
            "files": first["data"]["files"],
        },
        "config": first["config"] | {"data": first["config"]["data"] | {"fold": None}},
    }

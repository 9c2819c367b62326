"""One run from trained folds: out-of-fold scores, and the mean of the folds' probabilities."""

from collections.abc import Sequence
from dataclasses import asdict

from lightning.pytorch import Trainer

from datamodules.errors import InputError
from datamodules.examples import Example, Split, describe_posts
from datamodules.history import History
from datamodules.io.storage import file_sha256, fingerprint
from datamodules.scored import ScoredPost
from datamodules.splits import Splits
from ensembles.methods import mean_post
from zoo.models.core.checkpoint import load_model
from zoo.runs.folder import RunFolder
from zoo.runs.own_files import describe_data
from zoo.runs.record import Record, environment, read_record
from zoo.training.folds import Folds
from zoo.training.recorder import describe_devices
from zoo.training.results import posts_per_second


def average_folds(folds: Folds, test_set: Splits | None, folder: RunFolder) -> None:
    """Where the data has no validation set of its own, the out-of-fold posts serve as one."""
    first, records = folds.splits(1), [_record(folds, fold) for fold in folds.numbers]
    shared: dict[Split, list[Example]] = (
        {"val": first.decoder_validation} if first.has_validation else {}
    )
    shared |= {"test": test_set["test"]} if test_set else {}
    accelerator = folds.config["trainer"].get("accelerator", "auto")
    trainer = Trainer(accelerator=accelerator, devices=1, logger=False)
    device = trainer.strategy.root_device

    out_of_fold: list[ScoredPost] = []
    by_fold: dict[Split, list[list[ScoredPost]]] = {split: [] for split in shared}
    seconds_per_post, tasks, history = 0.0, set(), History()
    for fold in folds.numbers:
        model = load_model(folds.path(fold) / "best.ckpt", folds.model_class).to(device)
        tasks.add(model.task)
        splits = folds.splits(fold)
        out_of_fold += model.score(splits.parts.val, cached=True)
        history |= splits.history_after_training()
        for split, examples in shared.items():
            model.task.require_fitting_gold(examples)
            by_fold[split].append(model.decode(model.score(examples, cached=True)))
        if test_set:
            seconds_per_post += 1 / posts_per_second(model, test_set["test"])
    if len(tasks) > 1:
        raise InputError("a kind or class is so rare that some folds lack it; use fewer --folds")
    means: dict[Split, list[ScoredPost]] = {"val": out_of_fold}
    means |= {
        split: list(map(mean_post, zip(*posts, strict=True))) for split, posts in by_fold.items()
    }

    record: Record = _joined(records) | model.task.as_stored() | environment()
    record["hardware"] |= describe_devices(trainer)
    model.choose_decoder(means["val"])
    record["decoder"] = asdict(model.decoder)
    record["weights"] = [file_sha256(folds.path(fold) / "best.ckpt") for fold in folds.numbers]
    record["data"]["files"] |= folds.store.hashes
    settings = folds.settings
    if test_set:
        record |= {"dataset": test_set.name, "posts_per_second": round(1 / seconds_per_post, 1)}
        settings = settings | {"dataset": test_set.dataset, "test": test_set.files.get("test")}
    record["data"] |= describe_data(settings)
    folder.start(record)
    folder.record["scores"]["out_of_fold"] = model.task.score_posts(model.decode(out_of_fold))
    for split, posts in means.items():
        learned = history.learned_among(shared.get(split, []))
        folder.add_posts(split, model.decode(posts), learned)
    folder.save()


def _record(folds: Folds, fold: int) -> Record:
    record = read_record(folds.path(fold)) or {}
    if record["data"]["train"] != describe_posts(folds.splits(fold)["train"]):
        raise InputError(
            f"the training set has changed since {folds.path(fold)} was trained; "
            "choose another --run_dir"
        )
    return record


def _joined(records: Sequence[Record]) -> Record:
    """The first fold's facts, with the costs of all."""
    first = records[0]
    kept = (
        "model",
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
        }
        | {"global_batch_size": first["training"].get("global_batch_size")},
        "data": {"files": first["data"]["files"]},
        "config": first["config"] | {"data": first["config"]["data"] | {"fold": None}},
    }

"""What a resume may do: continue the same recipe on the same posts, perhaps for longer."""

import logging
from collections.abc import Iterator
from pathlib import Path

from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.examples import describe_posts, describe_spans
from zoo.models.core.ancestry import stored_history
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import KEY, model_name, stored_record
from zoo.runs.migrations import migrate_for_resume
from zoo.runs.output_checks import CONFIG_FILE
from zoo.runs.own_files import describe_data
from zoo.runs.record import Record, read_record
from zoo.training.recipe import (
    BATCH_SIZES,
    Change,
    data_changes,
    length_limits,
    model_changes,
    training_changes,
)

log = logging.getLogger(__name__)

_WAY_OUT = (
    "To resume it, repeat its first command with --ckpt_path. "
    "To start a new run from its weights, use --init_from."
)


def check_same_recipe(
    checkpoint: Record, folder: Path, config: Record, model: ZooModel, data: ToxicDataModule
) -> None:
    """`folder` is where the checkpoint lies. The first difference is named."""
    for difference in _differences(checkpoint, folder, config, model, data):
        raise InputError(f"the run was started with {difference}\n{_WAY_OUT}")


def reason_to_stop(checkpoint: Record, config: Record, model: ZooModel) -> str | None:
    """Why a resume would train no step. None if it would train."""
    loop, limits = checkpoint["loops"]["fit_loop"], length_limits(config, model)
    epochs, steps = loop["epoch_progress"]["current"], checkpoint["global_step"]
    in_mid_epoch = not loop["epoch_loop.batch_progress"]["is_last_batch"]
    done = max(epochs["processed"], epochs["started"] - in_mid_epoch)
    stoppers = [x for name, x in checkpoint["callbacks"].items() if "EarlyStopping" in name]
    out_of_patience = any(x["wait_count"] >= max(1, x["patience"]) for x in stoppers)
    least = {name: config["trainer"].get(f"min_{name}") or 0 for name in ("epochs", "steps")}
    if out_of_patience and done >= least["epochs"] and steps >= least["steps"]:
        return f"it stopped early after epoch {done}; to train longer, start a more patient run"
    if done >= limits["max_epochs"]:
        return f"it has finished epoch {done}; to train longer, raise --trainer.max_epochs"
    if steps >= limits["max_steps"]:
        return f"it has finished step {steps}; to train longer, raise --trainer.max_steps"
    return None


def is_recorded(checkpoint: Record, folder: Path) -> bool:
    """Whether the fit that saved a checkpoint lived to write its record in the folder."""
    saved, stored = read_record(folder) or {}, stored_record(checkpoint)
    recorded, trained = (x.get("training", {}) for x in (saved, stored))
    return (
        "val" in saved.get("scores", {})
        and (folder / CONFIG_FILE).is_file()
        and all(recorded.get(count, 0) >= trained.get(count, 0) for count in ("epochs", "steps"))
    )


def _differences(
    checkpoint: Record, folder: Path, config: Record, model: ZooModel, data: ToxicDataModule
) -> Iterator[Change | str]:
    if checkpoint[KEY]["model"] != model_name(type(model)):
        yield Change("model", checkpoint[KEY]["model"], model_name(type(model)))
    settings = config["model"].get("init_args", {})
    yield from model_changes(checkpoint["hyper_parameters"], settings, type(model))
    if not (record := stored_record(checkpoint)):  # a plain Trainer's knows no more than that
        return
    migrate_for_resume(record, read_record(folder) or {}, model.default_batch_size)
    stored = checkpoint[KEY]["data"]
    changed = {change.setting: change for change in data_changes(stored["settings"], data.settings)}
    if (size := record["training"]["global_batch_size"]) == data.global_batch_size:
        changed = {name: change for name, change in changed.items() if name not in BATCH_SIZES}
    elif not changed:
        log.warning(
            "Warning: a batch had %d posts, and on these devices has %d; "
            "--data.global_batch_size %d keeps the steps as they were",
            *(size, data.global_batch_size, size),
        )
    # Files may move, so they are compared by what they hold.
    moved = {split: changed.pop(f"data.{split}", None) for split in ("train", "val", "test")}
    yield from changed.values()
    yield from training_changes(record["config"], config)
    before, now = length_limits(record["config"], model), length_limits(config, model)
    for name in before:
        if now[name] < before[name]:
            yield f"a higher --trainer.{name} ({before[name]}, not {now[name]})"

    splits = data.splits(model.gold)
    splits.history = stored_history(checkpoint[KEY]["history"])
    same_spans = record["data"].get("train_spans") in (None, describe_spans(splits["train"]))
    if describe_posts(splits["train"]) != record["data"]["train"] or not same_spans:
        yield moved["train"] or moved["val"] or "other posts than --data.train holds now"
    validated_on = record["data"]["tuned_on"]
    if validated_on != describe_posts(splits.decoder_validation) and (validated_on or moved["val"]):
        yield moved["val"] or moved["train"] or "other posts than --data.val holds now"
    test_file = describe_data(data.settings)["own_files"].get(data.settings.get("test"))
    if moved["test"] and test_file not in stored.get("own_files", {}).values():
        yield moved["test"]

"""Bringing what earlier releases stored into today's formats, as it is read."""

from typing import Any

Stored = dict[str, Any]

OPTIMIZER_SETTINGS = {"learning_rate": "lr", "weight_decay": "weight_decay"}
"""A model's settings that an `--optimizer` has too, with their names there."""

# An ensemble did not store its members' decoders, and these shipped ones have changed since.
_FORMER_THRESHOLDS = {"tposd": 0.275, "toxic-roberta": 0.35, "student": 0.35, "flair-crf": 0.2}


def migrate_record(record: Stored) -> None:
    """From format 1 or 2. It is a `run.json`, or the record in a checkpoint."""
    data, config = record.get("data", {}), record.get("config", {})
    if checksum := data.pop("test_file", None):
        data["own_files"] = {data["settings"]["test"]: checksum}
    for member in record.get("members", ()):
        if threshold := _FORMER_THRESHOLDS.get(member.get("shipped")):
            member["decoder"] = {"threshold": threshold, "relative": 0.6}
    _keep_settings_that_were_used(config.get("model", {}).get("init_args", {}), config)


def migrate_checkpoint(checkpoint: Stored, entry: Stored) -> None:
    """From format 1 or 2. `entry` is our part of it."""
    record = checkpoint.get("callbacks", {}).get("Recorder", {})
    migrate_record(record)
    _keep_settings_that_were_used(checkpoint["hyper_parameters"], record.get("config", {}))
    data = record.get("data", {})
    entry["data"] = {key: data[key] for key in ("settings", "own_files") if key in data}
    entry["history"] = {"first_draw": data.get("train", {})}
    entry["format"] = 3


def migrate_plan(plan: Stored, first_folds_config: Stored) -> None:
    """From format 1 of `kfold.json`, which left the trainer's settings out."""
    plan["trainer"] = first_folds_config["trainer"]
    _keep_settings_that_were_used(plan["model"].get("init_args", {}), plan)


def _keep_settings_that_were_used(settings: Stored, config: Stored) -> None:
    """A model kept settings that `--optimizer` and `--lr_scheduler` had overruled."""
    optimizer = (config.get("optimizer") or {}).get("init_args", {})
    for own, theirs in OPTIMIZER_SETTINGS.items():
        if own in settings and optimizer.get(theirs) is not None:
            settings[own] = optimizer[theirs]
    if config.get("lr_scheduler") and "warmup" in settings:
        settings["warmup"] = None

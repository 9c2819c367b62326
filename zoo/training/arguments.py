"""Parsing the training commands: short errors, and a checkpoint's settings as their defaults."""

import argparse
import json
from collections.abc import Sequence
from typing import Any, NoReturn

from lightning.pytorch.cli import LightningArgumentParser

from datamodules.errors import InputError
from zoo.models import MODELS
from zoo.models.core.checkpoint import KEY, is_built_in, stored_record

MODEL_NAMES = ", ".join(f"zoo.{name}" for name in MODELS)


class BriefParser(LightningArgumentParser):
    """Names the mistake without pages of usage."""

    def error(self, message: str, ex: Exception | None = None) -> NoReturn:
        lines = [line.strip(" -") for line in message.splitlines() if line.strip()]
        raise InputError(f"{' '.join(lines)[:400]}\nSee --help, or --model.help zoo.NAME") from ex


def peek(args: Sequence[str], flag: str) -> str | None:
    """One flag's value, before the full parser can run."""
    parser = argparse.ArgumentParser(add_help=False, allow_abbrev=False)
    parser.add_argument(flag, dest="value", nargs="?")
    value: str | None = parser.parse_known_args(args)[0].value
    return value


def check_model_name(args: Sequence[str]) -> None:
    name = peek(args, "--model")
    if name and name.startswith("zoo.") and name.count(".") == 1 and not is_built_in(name):
        raise InputError(f"there is no model {name}; choose one of {MODEL_NAMES}")


def with_stored_settings(args: Sequence[str], checkpoint: dict[str, Any]) -> list[str]:
    """Put the checkpoint's settings before the user's flags, so that the flags win."""
    name = checkpoint[KEY]["model"]
    if not is_built_in(name) and peek(args, "--model") != name:
        raise InputError(
            f"the checkpoint holds {name!r}; to import that class, pass it with --model"
        )
    record = stored_record(checkpoint)
    data = dict(record.get("data", {}).get("settings", {}))
    if peek(args, "--data.dataset"):
        data |= {"train": None, "val": None, "test": None}
    stored = {
        "model": {"class_path": name, "init_args": checkpoint["hyper_parameters"]},
        "data": data,
    }
    if "seed" in record:
        stored["seed_everything"] = record["seed"]
    return [args[0], "--config", json.dumps(stored, ensure_ascii=False), *args[1:]]


def check_same_optimisation(config: dict[str, Any], checkpoint: dict[str, Any]) -> None:
    """A resumed run takes on the saved state of these, so they must be the ones that it had."""
    stored = stored_record(checkpoint).get("config", config)
    for name in ("optimizer", "lr_scheduler"):
        if config.get(name) != stored.get(name):
            raise InputError(
                f"the run was started with another --{name}; "
                "to resume it, repeat its first command and add --ckpt_path"
            )

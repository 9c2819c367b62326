"""Parsing the training commands: short errors, and a checkpoint's settings as their defaults."""

import argparse
import json
import os
from collections.abc import Sequence
from typing import Any, NoReturn

import yaml
from lightning.pytorch.cli import LightningArgumentParser

from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from zoo.models import HUB_MODELS, MODELS
from zoo.models.core.checkpoint import KEY, is_built_in, stored_record
from zoo.runs.output_checks import paths_in
from zoo.runs.record import Record
from zoo.training.recipe import LENGTH_SETTINGS, TRAINER_SETTINGS

MODEL_NAMES = ", ".join(f"zoo.{name}" for name in MODELS)
_UNTAUGHT = {"teacher": None, "rare_words": 0, "sentences": 0}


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
    if not name or not name.startswith("zoo.") or name.count(".") != 1:
        return
    if name.removeprefix("zoo.") not in (*MODELS, *HUB_MODELS):
        raise InputError(f"there is no model {name}; choose one of {MODEL_NAMES}")


def check_flags(command: str, options: Any, has_checkpoint: bool) -> None:
    is_from_hub = options.get("model.class_path", "").rpartition(".")[2] in HUB_MODELS
    if command != "fit" and not has_checkpoint and not is_from_hub:
        raise InputError(
            f"{command} needs a trained model; pass --ckpt_path, or for one from transformers "
            "--model zoo.HubTagger or zoo.HubClassifier"
        )
    if options.get("model") is None:
        raise InputError(f"fit needs --model, one of {MODEL_NAMES}")
    if options.output and command != "predict":
        raise InputError(f"--output is for predict; {command} writes to --run_dir")
    if options.run_dir and command == "predict":
        raise InputError("predict leaves no run folder; pass --output")


def with_stored_model(args: Sequence[str], checkpoint: dict[str, Any]) -> list[str]:
    """Put the checkpoint's model before the user's flags, so that the flags win.

    Its teacher has done its work, and may be gone, so a new run has none unless it names one.
    """
    model = _model_of(checkpoint, args)
    model["init_args"] = {key: _UNTAUGHT.get(key, x) for key, x in model["init_args"].items()}
    return [args[0], "--config", json.dumps({"model": model}, ensure_ascii=False), *args[1:]]


def with_stored_settings(args: Sequence[str], checkpoint: dict[str, Any]) -> list[str]:
    """The same for its model, its data and its seed, and for a resume its trainer settings."""
    record = stored_record(checkpoint)
    data = dict(record.get("data", {}).get("settings", {}))
    if peek(args, "--data.dataset"):
        data |= dict.fromkeys(["train", "val", "test", "test_fraction", "language", "mixture"])
    stored = {"model": _model_of(checkpoint, args), "data": data}
    if "seed" in record:
        stored["seed_everything"] = record["seed"]
    # Only plain values: a stored optimiser or callback would name a module to import.
    if args[0] == "fit" and "config" in record:
        trainer = record["config"]["trainer"]
        stored["init_from"] = record["config"].get("init_from")
        stored["trainer"] = {x: trainer.get(x) for x in (*TRAINER_SETTINGS, *LENGTH_SETTINGS)}
    flags = [args[0], "--config", json.dumps(stored, ensure_ascii=False), *args[1:]]
    if (peek(args, "--seed_everything") or "").lower() == "true" and "seed" in record:
        flags.append(f"--seed_everything={record['seed']}")  # the random seed has been drawn
    return flags


def _model_of(checkpoint: dict[str, Any], args: Sequence[str]) -> Record:
    name = checkpoint[KEY]["model"]
    if not is_built_in(name) and peek(args, "--model") != name:
        raise InputError(
            f"the checkpoint holds {name!r}; to import that class, pass it with --model"
        )
    return {"class_path": name, "init_args": checkpoint["hyper_parameters"]}


def portable_config(parser: LightningArgumentParser, parsed: Any) -> Record:
    """What repeats the run anywhere: the whole config, less where this copy keeps its files."""
    config: Record = yaml.safe_load(parser.dump(parsed, skip_none=False))[parsed.subcommand]
    for local in ("run_dir", "ckpt_path", "output", "weights_only"):
        config.pop(local, None)
    del config["data"]["root"], config["trainer"]["default_root_dir"]
    config["trainer"] = {key: x for key, x in config["trainer"].items() if x is not None}
    return config


def files_read(args: Sequence[str], options: Any) -> list[str | None]:
    """The configs, corpora and other files that a command's flags and settings name."""
    data = options.data.as_dict()
    corpora = CorpusStore(data.pop("root")).files
    configs = [path for path in options.config or () if path]
    return [
        *map(os.fspath, [*configs, *corpora]),
        *(peek(args, flag) for flag in ("--model", "--data", "--trainer")),
        *paths_in([data, options.model.as_dict(), options.init_from]),
    ]

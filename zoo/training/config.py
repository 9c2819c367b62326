"""From a command's flags and recipes, over the settings of what it starts from, to one config."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from pkgutil import resolve_name
from typing import Any, NoReturn

import yaml
from jsonargparse import Namespace
from lightning.fabric.plugins.environments.slurm import SLURMEnvironment
from lightning.pytorch.cli import LightningArgumentParser

from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import fingerprint
from zoo.models import HUB_MODELS, MODELS
from zoo.models.core.checkpoint import (
    KEY,
    Checkpoint,
    find_checkpoint,
    is_built_in,
    read_checkpoint,
    stored_record,
)
from zoo.models.core.settings import Mark
from zoo.pretrained import locate_run
from zoo.runs.migrations import OPTIMIZER_SETTINGS
from zoo.runs.output_checks import paths_in
from zoo.runs.own_files import data_settings
from zoo.runs.record import Record, read_record
from zoo.runs.trained import find_trained, is_trained
from zoo.training.finders import reuse_findings
from zoo.training.given import Given, given_settings
from zoo.training.recipe import BATCH_SIZES, LENGTH_SETTINGS, TRAINER_SETTINGS, listed

MODEL_NAMES = ", ".join(f"zoo.{name}" for name in MODELS)
_FILES_SCORED = {"validate": ["val"], "test": ["test"], "predict": ["predict", "test"], "fit": []}
_OF_A_CORPUS = ("train", "val", "test", "test_fraction", "language", "mixture", "encoding")
# What the parser says of a flag's other types, which would crowd out the cause.
_OF_ANY_UNION = re.compile(
    r"Does not validate|Subtypes:|Errors:|See --help|Expected a <class 'NoneType'>$"
    r"|Given value( type|: NestedArg|: Namespace)|Type .* subclass of <class 'ReduceLROnPlateau'>"
)


class BriefParser(LightningArgumentParser):
    """Names the mistake without pages of usage."""

    def error(self, message: str, ex: Exception | None = None) -> NoReturn:
        distinct = dict.fromkeys(line.strip(" -") for line in message.splitlines())
        lines = [line for line in distinct if line and not _OF_ANY_UNION.match(line)]
        raise InputError(f"{' '.join(lines)[:400]}\nSee --help, or --model.help zoo.NAME") from ex


@dataclass
class Resolved:
    """A command's config.

    Attributes:
        parsed: The whole parse. `options` is the command's part of it.
        path: The checkpoint that is scored or resumed, and `checkpoint` its content.
        inputs: The recipes, corpora and other files that the command reads.
    """

    parsed: Any
    options: Any
    path: Path | None = None
    checkpoint: Checkpoint = field(default_factory=dict)
    inputs: list[str | None] = field(default_factory=list)


def resolve(
    parser: LightningArgumentParser, args: Sequence[str], resumed: Path | None = None
) -> Resolved:
    """`resumed` takes the place of --ckpt_path."""
    command, given = args[0], given_settings(args)
    source, init_from = resumed or given.get("ckpt_path"), given.get("init_from")
    _check_model_name(str(given.get("model")))
    if "print_config" in given:  # a recipe may name a run that an earlier stage is yet to make
        source, init_from = (x if x and is_trained(x) else None for x in (source, init_from))
    path, checkpoint, stored = None, {}, {}
    if source and command != "fit" and find_trained(source).kind != "checkpoint":
        stored = _settings_of_system(command, str(source), given)
    elif source:
        checkpoint = read_checkpoint(path := find_checkpoint(source))
        stored = _settings_of_checkpoint(command, checkpoint, source, given)
    elif init_from and command != "fit":
        raise InputError(f"--init_from is for fit; {command} takes --ckpt_path")
    elif init_from:
        stored = {"model": _inherited_model(read_checkpoint(init_from), given)}

    start = parser.parse_object({command: stored}, defaults=False) if stored else None
    parsed = parser.parse_args(args, namespace=start)
    options = parsed[command]
    options.ckpt_path = None  # or LightningCLI would let stored settings beat the flags
    _check_flags(command, options, has_source=bool(source))
    if path and command == "fit":
        if "loops" not in checkpoint:  # it has only weights
            raise InputError(f"{source} cannot resume; start a new run with --init_from {source}")
        given = {f"model.{name}": None for name in OPTIMIZER_SETTINGS} | given
    _share_optimizer_settings(options, list(given))
    _maximise_scores(options, given)
    _keep_last_batch_size(options, given)
    if path and command == "fit":
        reuse_findings(options, checkpoint)
        if options.seed_everything is True:  # the random seed has been drawn
            options.seed_everything = stored.get("seed_everything", True)
    inputs = [*_files_named(options), *map(given.get, ("model", "data", "trainer"))]
    return Resolved(parsed, options, path, checkpoint, inputs=inputs)


def portable_config(parser: LightningArgumentParser, parsed: Any) -> Record:
    """What repeats the run anywhere: the whole config, less where this copy keeps its files."""
    config: Record = yaml.safe_load(parser.dump(parsed, skip_none=False))[parsed.subcommand]
    for local in ("run_dir", "ckpt_path", "output", "weights_only"):
        config.pop(local, None)
    del config["data"]["root"], config["trainer"]["default_root_dir"]
    config["trainer"] = {key: x for key, x in config["trainer"].items() if x is not None}
    return config


def job_suffix(parser: LightningArgumentParser, parsed: Any) -> str:
    """How the name of a SLURM job's run folder ends. One job may train several configs."""
    job = SLURMEnvironment.job_id()
    return "" if job is None else f"-job{job}-{fingerprint(portable_config(parser, parsed))[:6]}"


def _settings_of_checkpoint(
    command: str, checkpoint: Checkpoint, source: object, given: Given
) -> Record:
    """Its model, its data and its seed, and for a resume its trainer's settings."""
    record, data = stored_record(checkpoint), checkpoint[KEY]["data"].get("settings")
    stored = {"model": _model_of(checkpoint, given), "data": _data(command, data, source, given)}
    if "seed" in record:
        stored["seed_everything"] = record["seed"]
    # Only plain values: a stored optimiser or callback would name a module to import.
    if command == "fit" and "config" in record:
        trainer = record["config"]["trainer"]
        stored |= {name: record["config"].get(name) for name in ("init_from", "paper_row")}
        stored["trainer"] = {x: trainer.get(x) for x in (*TRAINER_SETTINGS, *LENGTH_SETTINGS)}
    return stored


def _settings_of_system(command: str, source: str, given: Given) -> Record:
    """For a bundle, k folds or an ensemble: a model that asks it, and the data of its run."""
    record = read_record(folder := locate_run(source)) or {}
    data = data_settings(record["data"], folder) if record else None
    model = {"class_path": "zoo.models.detector.DetectorModel", "init_args": {"source": source}}
    return {"model": model, "data": _data(command, data, source, given)}


def _data(command: str, stored: Record | None, source: object, given: Given) -> Record:
    files = [x for x in _FILES_SCORED[command] if given.get(f"data.{x}")]
    others = [x for x in ("dataset", "train", "mixture") if given.get(f"data.{x}")]
    if not stored and not files and not others:
        flag = next(iter(_FILES_SCORED[command]), "train")
        raise InputError(f"{source} does not name its data; pass --data.dataset or --data.{flag}")
    data = dict(stored or {})
    if "dataset" in others:
        data |= dict.fromkeys(_OF_A_CORPUS)
    if command != "fit" and not any(map(data.get, _FILES_SCORED[command])):
        files += set(others) & {"train"}  # the split is drawn from it
    if any(os.path.abspath(given[f"data.{x}"]) != data.get(x) for x in files):  # noqa: PTH100
        data["encoding"] = None  # it belongs to the stored files
    return data


def _model_of(checkpoint: Checkpoint, given: Given) -> Record:
    name = checkpoint[KEY]["model"]
    if not is_built_in(name) and given.get("model") != name:
        raise InputError(
            f"the checkpoint holds {name!r}; to import that class, pass it with --model"
        )
    return {"class_path": name, "init_args": checkpoint["hyper_parameters"]}


def _inherited_model(checkpoint: Checkpoint, given: Given) -> Record:
    """Take a checkpoint's model for a new run, less settings such as a teacher that may be gone."""
    model, dropped = _model_of(checkpoint, given), ()
    with suppress(ImportError, AttributeError):  # the parser names the cause
        dropped = resolve_name(model["class_path"]).Settings.marked(Mark.NOT_INHERITED)
    return model | {"init_args": {k: x for k, x in model["init_args"].items() if k not in dropped}}


def _share_optimizer_settings(options: Any, given: list[str]) -> None:
    """Where a model and an --optimizer have the same setting, both take the one given last."""
    model = options.model.get("init_args", Namespace())
    for own, theirs in OPTIMIZER_SETTINGS.items():
        if options.optimizer and own in model and theirs in options.optimizer.init_args:
            last = [name for name in given if name in (f"model.{own}", f"optimizer.{theirs}")][-1:]
            value = model[own] if last == [f"model.{own}"] else options.optimizer.init_args[theirs]
            if value is not None:
                model[own] = options.optimizer.init_args[theirs] = value
    if options.lr_scheduler and "warmup" in model:
        model.warmup = None


def _keep_last_batch_size(options: Any, given: Given) -> None:
    """A size for each device replaces an earlier one for all devices, and the other way round."""
    if named := [name for name in given if name in BATCH_SIZES and options[name] is not None]:
        for name in BATCH_SIZES - {named[-1]}:
            options[name] = None


def _maximise_scores(options: Any, given: Given) -> None:
    """Schedulers and callbacks minimise what they watch by default, and our scores should rise."""
    watchers = [("lr_scheduler", options.lr_scheduler)]
    watchers += [("trainer.callbacks", x) for x in listed(options.trainer.callbacks)]
    for name, watcher in watchers:
        settings = watcher.get("init_args", {}) if watcher else {}
        watched = str(settings.get("monitor", "val_score"))
        is_a_score = watched.startswith("val_") and not watched.startswith("val_loss")
        if settings.get("mode") == "min" and is_a_score and given.get(f"{name}.mode") != "min":
            settings["mode"] = "max"


def _check_model_name(name: str) -> None:
    package, _, model = name.rpartition(".")
    if package == "zoo" and model not in (*MODELS, *HUB_MODELS):
        raise InputError(f"there is no model {name}; choose one of {MODEL_NAMES}")


def _check_flags(command: str, options: Any, has_source: bool) -> None:
    is_from_hub = options.get("model.class_path", "").rpartition(".")[2] in HUB_MODELS
    if command != "fit" and not has_source and not is_from_hub:
        raise InputError(
            f"{command} needs a trained model; pass --ckpt_path, or for one from transformers "
            "--model zoo.HubTagger or zoo.HubClassifier"
        )
    if options.get("model") is None:
        raise InputError(f"fit needs --model, one of {MODEL_NAMES}")
    if options.lr_scheduler_interval != "epoch" and not options.lr_scheduler:
        raise InputError("--lr_scheduler_interval needs an --lr_scheduler")
    if options.output and command != "predict":
        raise InputError(f"--output is for predict; {command} writes to --run_dir")
    if options.run_dir and command == "predict":
        raise InputError("predict leaves no run folder; pass --output")


def _files_named(options: Any) -> list[str]:
    data = options.data.as_dict()
    corpora, configs = CorpusStore(data.pop("root")).files, filter(None, options.config or ())
    settings = [data, options.model.as_dict(), options.init_from]
    return [*map(os.fspath, [*configs, *corpora]), *paths_in(settings)]

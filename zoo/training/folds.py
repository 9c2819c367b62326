"""Training the folds of a k-fold run."""

import json
import logging
import subprocess
from collections.abc import Callable, Sequence
from contextlib import nullcontext
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from lightning.fabric.plugins.environments.slurm import SLURMEnvironment
from lightning.fabric.plugins.environments.torchelastic import TorchElasticEnvironment

from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.history import copy_keys
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import file_sha256, fingerprint, write_text
from datamodules.splits import DATASETS, Splits
from zoo.models.core.ancestry import stored_history
from zoo.models.core.checkpoint import KEY, find_checkpoint, read_checkpoint, stored_record
from zoo.runs import versions
from zoo.runs.migrations import migrate_plan
from zoo.runs.output_checks import paths_in
from zoo.runs.own_files import data_settings
from zoo.runs.record import PLAN_FILE, RECORD_FILE, Record
from zoo.training.folder import TrainingFolder
from zoo.training.processes import run_in_new_process
from zoo.training.recipe import (
    TRAINER_SETTINGS,
    Change,
    data_changes,
    model_changes,
    training_changes,
)

log = logging.getLogger(__name__)

_LENGTH_FLAGS = ("trainer.max_epochs", "trainer.max_steps")

Fit = Callable[[Sequence[str]], object]
"""Runs `lightning fit` with these flags."""


def launcher_rank() -> int | None:
    """This process's rank, if torchrun or SLURM has started a process for each device."""
    for launcher in (TorchElasticEnvironment, SLURMEnvironment):
        if launcher.detect():
            return launcher().global_rank()
    return None


def fit_in_new_process(flags: Sequence[str]) -> None:
    run_in_new_process(["fit", *flags], subprocess.DEVNULL)


class Folds:
    """`fold-1/`, `fold-2/` and so on under one folder, all trained with the same `config`."""

    def __init__(self, flags: Sequence[str], config: Record, folder: Path | None) -> None:
        if config["data"]["fold"] is not None:
            raise InputError("kfold trains every fold; leave out --data.fold")
        self.flags, self.config = flags, config
        self.settings = ToxicDataModule(**config["data"]).settings
        self.store = CorpusStore(config["data"]["root"])
        self.model_class = resolve_name(config["model"]["class_path"])
        self.numbers = range(1, self.settings["folds"] + 1)
        # Devices and logging may change between attempts; these may not.
        self.plan = {
            key: config[key]
            for key in (
                "model",
                "seed_everything",
                "optimizer",
                "lr_scheduler",
                "lr_scheduler_interval",
            )
        }
        self.plan["data"] = self.settings
        self.plan["trainer"] = {x: config["trainer"][x] for x in (*TRAINER_SETTINGS, "callbacks")}
        self.plan["length"] = [config["trainer"][key] for key in ("max_epochs", "max_steps")]
        if config["init_from"]:
            self.plan["init_from"] = file_sha256(find_checkpoint(config["init_from"]))
        self.folder = folder or self._default_folder()

    def path(self, fold: int) -> Path:
        return self.folder / f"fold-{fold}"

    def splits(self, fold: int, **changes: Any) -> Splits:
        """Once a fold is trained, they are as its weights met them."""
        settings = self.settings | {"fold": fold} | changes
        splits = Splits.from_settings(self.model_class.gold, self.store, settings)
        if (self.path(fold) / RECORD_FILE).exists():
            splits.history = stored_history(read_checkpoint(self.path(fold))[KEY]["history"])
        return splits

    def test_set(self, source: str | None) -> Splits | None:
        """The splits to test on. They are read now, so that a mistake shows before training."""
        if source in DATASETS:
            splits = self.splits(1, dataset=source, test=None, val=None)
        elif source is None:
            splits = self.splits(1)
        elif source == "none":
            return None
        else:
            splits = self.splits(1, test=str(Path(source).expanduser().absolute()))
        return splits if splits.has_test and splits["test"] else None

    def check_results_folder(self, folder: Path, test_source: str | None) -> None:
        """Refuse a folder where the averaged run would replace a model's record, or an input."""
        own = folder.resolve() == self.folder.resolve()
        flag, run = "--run_dir" if own else "--results_dir", TrainingFolder(folder)
        is_a_fold = folder.resolve() in [self.path(fold).resolve() for fold in self.numbers]
        models = [x for x in run.model_files if not (own and x.name == PLAN_FILE)]
        if is_a_fold or models or (run.record and "folds" not in run.record):
            raise InputError(f"{folder} holds a run already; choose another {flag}")
        inputs = paths_in([self.settings, self.config["model"], test_source])
        run.check_writable([*inputs, *self.store.files], flag)

    def train(self, fit: Fit, leads: bool = True) -> None:
        """Under a launcher every rank calls this, and the one that `leads` keeps the plan."""
        if len(copy_keys(posts := self.splits(1).source_of("train"))) < len(self.numbers):
            raise InputError(f"{len(posts)} posts are too few for {len(self.numbers)} folds")
        with TrainingFolder(self.folder).claimed([]) if leads else nullcontext():
            if leads:
                self._check_plan()
            for fold in self.numbers:
                self._train(fold, fit)
                if leads and not (self.path(fold) / RECORD_FILE).exists():
                    raise InputError(f"fold {fold} did not finish; repeat the command to resume it")

    def _default_folder(self) -> Path:
        root = Path(self.config["trainer"]["default_root_dir"] or "runs")
        stem = f"{self.model_class.__name__.lower()}-{len(self.numbers)}fold"
        # The same plan has had another fingerprint if settings have been added since.
        for plan in sorted(root.glob(f"{stem}-{'[0-9a-f]' * 8}/{PLAN_FILE}")):
            if not self._changes(plan):
                return plan.parent
        return root / f"{stem}-{fingerprint(self.plan)[:8]}"

    def _check_plan(self) -> None:
        path = self.folder / PLAN_FILE
        if not path.exists() and (self.folder / RECORD_FILE).exists():
            raise InputError(f"{self.folder} holds a run already; choose another --run_dir")
        if not (first := TrainingFolder(self.path(1))).record and not first.model_files:
            write_text(path, json.dumps({"format": versions.PLAN, **self.plan}, indent=2) + "\n")
        for change in self._changes(path):
            raise InputError(
                f"the folds in {self.folder} were started with {change}; "
                "repeat their command, or choose another --run_dir"
            )

    def _changes(self, path: Path) -> list[Change]:
        """Where a stored plan differs from this one."""
        try:
            stored, plan = json.loads(path.read_bytes()), self.plan
            versions.require_readable(stored["format"], versions.PLAN, path)
            if stored["format"] == 1:
                latest = TrainingFolder(path.with_name("fold-1")).latest_checkpoint
                migrate_plan(
                    stored, stored_record(read_checkpoint(latest))["config"] if latest else plan
                )
            before, now = stored["model"], plan["model"]
            if before["class_path"] != now["class_path"]:
                return [Change("model", before, now)]
            others = [Change("init_from", stored.get("init_from"), plan.get("init_from"))]
            others += map(Change, _LENGTH_FLAGS, stored["length"], plan["length"])
            return [
                *model_changes(
                    before.get("init_args", {}), now.get("init_args", {}), self.model_class
                ),
                *data_changes(
                    data_settings({"settings": stored["data"]}, path.parent), plan["data"]
                ),
                *training_changes(stored, plan),
                *(change for change in others if change.before != change.now),
            ]
        except InputError:
            raise
        except (ValueError, LookupError, TypeError) as error:
            raise InputError(f"{path} is damaged") from error

    def _train(self, fold: int, fit: Fit) -> None:
        folder = self.path(fold)
        if (folder / RECORD_FILE).exists():
            log.info("Fold %d of %d is trained already", fold, len(self.numbers))
            return
        log.info("Fold %d of %d", fold, len(self.numbers))
        flags = [*self.flags, f"--data.fold={fold}", f"--run_dir={folder}"]
        if latest := TrainingFolder(folder).latest_checkpoint:
            flags.append(f"--ckpt_path={latest}")
        fit(flags)

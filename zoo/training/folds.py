"""Training the folds of a k-fold run, each in a process of its own."""

import json
import logging
import subprocess
import sys
from collections.abc import Sequence
from importlib import import_module
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

import zoo
from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import fingerprint, write_text
from datamodules.splits import DATASETS, Splits
from zoo.runs.record import PLAN_FILE, RECORD_FILE, Record

log = logging.getLogger(__name__)

FORMAT = 1


class Folds:
    """`fold-1/`, `fold-2/` and so on under one folder, all trained with the same `config`."""

    def __init__(self, flags: Sequence[str], config: Record, folder: Path | None) -> None:
        if config["data"]["fold"] is not None:
            raise InputError("kfold trains every fold; leave out --data.fold")
        self.flags, self.config = flags, config
        self.settings = ToxicDataModule(**config["data"]).settings
        self.store = CorpusStore(config["data"]["root"])
        module, _, name = config["model"]["class_path"].rpartition(".")
        self.model_class = getattr(import_module(module), name)
        self.numbers = range(1, self.settings["folds"] + 1)
        # Devices, precision and logging may change between attempts; these may not.
        self.plan = {
            key: config[key] for key in ("model", "seed_everything", "optimizer", "lr_scheduler")
        }
        self.plan["data"] = self.settings
        self.plan["length"] = [config["trainer"][key] for key in ("max_epochs", "max_steps")]
        default = f"{name.lower()}-{len(self.numbers)}fold-{fingerprint(self.plan)[:8]}"
        self.folder = folder or Path(config["trainer"]["default_root_dir"] or "runs", default)

    def path(self, fold: int) -> Path:
        return self.folder / f"fold-{fold}"

    def splits(self, fold: int, **changes: Any) -> Splits:
        settings = self.settings | {"fold": fold} | changes
        return Splits.from_settings(Gold[self.model_class.task.upper()], self.store, settings)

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

    def train(self) -> None:
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            with FileLock(self.folder / ".lock", timeout=0):
                self._check_plan()
                for fold in self.numbers:
                    self._train(fold)
        except Timeout:
            raise InputError(f"another kfold is at work in {self.folder}") from None

    def _check_plan(self) -> None:
        path, plan = self.folder / PLAN_FILE, {"format": FORMAT, **self.plan}
        if not path.exists() and (self.folder / RECORD_FILE).exists():
            raise InputError(f"{self.folder} holds a run already; choose another --run_dir")
        if not (self.path(1) / "last.ckpt").exists() and not (self.path(1) / RECORD_FILE).exists():
            write_text(path, json.dumps(plan, indent=2) + "\n")
        try:
            stored = json.loads(path.read_bytes())
        except ValueError as error:
            raise InputError(f"{path} is damaged") from error
        if changed := [
            key for key in plan if fingerprint(plan[key]) != fingerprint(stored.get(key))
        ]:
            raise InputError(
                f"the folds in {self.folder} were started with another {changed[0]} setting; "
                "repeat their command, or choose another --run_dir"
            )

    def _train(self, fold: int) -> None:
        folder = self.path(fold)
        if (folder / RECORD_FILE).exists():
            log.info("Fold %d of %d is trained already", fold, len(self.numbers))
            return
        log.info("Fold %d of %d", fold, len(self.numbers))
        flags = [*self.flags, f"--data.fold={fold}", f"--run_dir={folder}"]
        if (folder / "last.ckpt").exists():
            flags.append(f"--ckpt_path={folder / 'last.ckpt'}")
        # DDP starts its ranks by repeating the command line, so each fit needs its own.
        program = Path(zoo.__file__).parents[1] / "cli.py"
        done = subprocess.run([sys.executable, program, "fit", *flags], stdout=subprocess.DEVNULL)
        if done.returncode or not (folder / RECORD_FILE).exists():
            raise InputError(f"fold {fold} did not finish; repeat the command to resume it")

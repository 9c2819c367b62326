"""LightningCLI with the zoo's defaults: a folder per run, early stopping, and a run record."""

import logging
import os
import secrets
import shlex
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, TextIO

import yaml
from lightning.pytorch import Callback, Trainer
from lightning.pytorch.callbacks import EarlyStopping, ModelCheckpoint, ProgressBar, TQDMProgressBar
from lightning.pytorch.cli import (
    LightningArgumentParser,
    LightningCLI,
    LRSchedulerCallable,
    OptimizerCallable,
)
from lightning.pytorch.loggers import CSVLogger
from lightning.pytorch.plugins import CheckpointIO

from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.io.storage import write_text
from zoo.models.core.base import MONITOR, ZooModel
from zoo.models.core.checkpoint import read_checkpoint
from zoo.reports.summary import summarise
from zoo.runs.outputs import format_predictions
from zoo.runs.record import RECORD_FILE, Record, read_record
from zoo.training.arguments import (
    MODEL_NAMES,
    BriefParser,
    check_model_name,
    check_same_optimisation,
    peek,
    with_stored_settings,
)
from zoo.training.recorder import Recorder
from zoo.training.results import record_of, same_evaluation, save_evaluation
from zoo.training.resuming import AtomicCheckpoints, ExactResume

log = logging.getLogger(__name__)


class ZooCLI(LightningCLI):
    """Runs one command. Its results go to `output`."""

    model: ZooModel[Any]
    datamodule: ToxicDataModule

    def __init__(self, args: Sequence[str], output: TextIO) -> None:
        self.output = output
        self.checkpoint: dict[str, Any] = {}
        super().__init__(
            ZooModel,
            ToxicDataModule,
            subclass_mode_model=True,
            args=list(args),
            seed_everything_default=0,
            trainer_defaults={
                "num_sanity_val_steps": 0,
                "log_every_n_steps": 10,
            },
            parser_class=BriefParser,
            save_config_callback=None,
            auto_configure_optimizers=False,  # there are no parameters before the data is read
            load_from_checkpoint_support=False,  # it would store the name of a module to import
        )

    def add_core_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        parser.add_lightning_class_args(Trainer, "trainer")
        parser.set_defaults({f"trainer.{key}": x for key, x in self.trainer_defaults.items()})
        parser.add_lightning_class_args(ZooModel, "model", subclass_mode=True, required=False)
        parser.add_lightning_class_args(ToxicDataModule, "data")

    def add_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        parser.add_argument(
            "--optimizer", type=OptimizerCallable | None, help="In place of the model's."
        )
        parser.add_argument(
            "--lr_scheduler", type=LRSchedulerCallable | None, help="Stepped every epoch."
        )
        parser.add_argument(
            "--run_dir", type=str | None, help="The run's folder. By default a new one."
        )
        parser.add_argument("--output", type=str | None, help="The file that predict writes to.")

    def parse_arguments(self, parser: LightningArgumentParser, args: Any) -> None:
        check_model_name(args)
        # A checkpoint may also be named in a config file.
        path = peek(args, "--ckpt_path") or self._get_parsed(parser, args).get("ckpt_path")
        if path:
            self.checkpoint = read_checkpoint(path)
            self._get_parsed(parser, with_stored_settings(args, self.checkpoint))
        elif args[0] != "fit":
            raise InputError(f"{args[0]} needs a trained model; pass --ckpt_path")
        elif self.config.fit.get("model") is None:
            raise InputError(f"fit needs --model, one of {MODEL_NAMES}")
        if self.config[args[0]].output and args[0] != "predict":
            raise InputError(f"--output is for predict; {args[0]} writes to --run_dir")
        if self.config[args[0]].run_dir and args[0] == "predict":
            raise InputError("predict leaves no run folder; pass --output")

    def _get_parsed(self, parser: LightningArgumentParser, args: list[str]) -> Any:
        self.config = parser.parse_args(args)
        return self.config[args[0]]

    def _parse_ckpt_path(self) -> None:
        """Lightning's version would let stored settings beat the flags."""

    def instantiate_trainer(self, **kwargs: Any) -> Trainer:
        self.model.optimizer_factory = self._get(self.config_init, "optimizer")
        self.model.scheduler_factory = self._get(self.config_init, "lr_scheduler")
        self.run_dir = self._choose_run_dir()
        options = self._get(self.config_init, "trainer")
        given, plugins = _listed(options.callbacks), _listed(options.plugins)
        strategy_saves = not isinstance(options.strategy, str) or options.strategy.startswith(
            ("fsdp", "deepspeed", "xla")
        )
        if not strategy_saves and not any(isinstance(x, CheckpointIO) for x in plugins):
            kwargs["plugins"] = [*plugins, AtomicCheckpoints()]
        kwargs["callbacks"] = given + self._default_callbacks(options, given)
        if options.logger in (None, True):
            kwargs["logger"] = self.subcommand == "fit" and CSVLogger(self.run_dir, name="logs")
        if self.subcommand != "fit":
            kwargs["enable_checkpointing"] = False
        if options.max_epochs is None and options.max_steps == -1:
            kwargs["max_epochs"] = self.model.default_epochs
        return super().instantiate_trainer(**kwargs)

    def fit(self, **kwargs: Any) -> None:
        if self.checkpoint:  # restored first, so that nothing is pretrained again
            check_same_optimisation(self.recorder.config, self.checkpoint)
            self.model.on_load_checkpoint(self.checkpoint)
        self.trainer.fit(**kwargs)
        saver = self.trainer.checkpoint_callback
        best = self.trainer.strategy.broadcast(getattr(saver, "best_model_path", ""))
        if not best:
            log.info("No checkpoint was saved, so there is no run to score.")
            return
        training = dict(self.recorder.record.get("training", {}))
        self.trainer.validate(self.model, datamodule=self.datamodule, ckpt_path=best, verbose=False)
        if self.trainer.is_global_zero:
            config = yaml.safe_dump(self.recorder.config, sort_keys=False)
            write_text(self.run_dir / "config.yaml", config)
            record = record_of(
                read_checkpoint(best), Path(best), self.model, self.datamodule.settings
            )
            self._report(record | {"training": training}, "val")
            command = "test" if self.model.splits.has_test else "predict --data.predict FILE"
            self._print(f"Next: lightning {command} --ckpt_path {shlex.quote(_short(best))}")

    def validate(self, **kwargs: Any) -> None:
        kwargs["verbose"] = False
        self.trainer.validate(**kwargs)
        self._report(self._record(), "val")

    def test(self, **kwargs: Any) -> None:
        kwargs["verbose"] = False
        self.trainer.test(**kwargs)
        self._report(self._record(), "test")

    def predict(self, **kwargs: Any) -> None:
        kwargs["return_predictions"] = False
        self.trainer.predict(**kwargs)
        if self.trainer.is_global_zero:
            lines = format_predictions(self.model.predictions)
            if path := self._get(self.config, "output"):
                write_text(Path(path), lines)
            else:
                self.output.write(lines)

    def _choose_run_dir(self) -> Path:
        chosen, resumed = self._get(self.config, "run_dir"), self._get(self.config, "ckpt_path")
        if chosen:
            used = any(Path(chosen, name).exists() for name in (RECORD_FILE, "last.ckpt"))
            if used and not resumed:
                raise InputError(
                    f"{chosen} holds a run already; resume it with "
                    f"--ckpt_path {Path(chosen, 'last.ckpt')}, or choose another --run_dir"
                )
            return Path(chosen)
        if resumed:
            folder = Path(resumed).parent
            whole = all(
                self._get(self.config, f"trainer.limit_{x}_batches") is None
                for x in ("val", "test")
            )
            if self.subcommand == "fit" or (
                whole and same_evaluation(self._record(), read_record(folder))
            ):
                return folder
        stamp = f"{time.strftime('%Y%m%d-%H%M%S')}-{secrets.token_hex(3)}"
        name = f"{type(self.model).__name__.lower()}-{stamp}"
        return Path(self._get(self.config, "trainer.default_root_dir") or "runs", name)

    def _default_callbacks(self, options: Any, given: list[Callback]) -> list[Callback]:
        def wanted(kind: type, enabled: bool | None = None) -> bool:
            return enabled is not False and not any(isinstance(other, kind) for other in given)

        callbacks: list[Callback] = []
        if wanted(ProgressBar, options.enable_progress_bar):
            callbacks.append(TQDMProgressBar(refresh_rate=1 if sys.stderr.isatty() else 25))
        if self.subcommand != "fit":
            return callbacks
        self.recorder = Recorder(self._portable_config(), self.datamodule.settings)
        callbacks += [self.recorder, ExactResume()]
        if wanted(EarlyStopping):
            callbacks.append(
                EarlyStopping(
                    MONITOR,
                    mode="max",
                    patience=self.model.default_patience,
                    check_on_train_epoch_end=False,
                )
            )
        if wanted(ModelCheckpoint, options.enable_checkpointing):
            callbacks += [
                ModelCheckpoint(
                    self.run_dir, "best", MONITOR, mode="max", enable_version_counter=False
                ),
                ModelCheckpoint(self.run_dir, "last", enable_version_counter=False),
            ]
        return callbacks

    def _portable_config(self) -> Record:
        """What repeats the run anywhere: the whole config, less where this copy keeps its files."""
        config: Record = yaml.safe_load(self._parser("fit").dump(self.config.fit, skip_none=False))
        for local in ("run_dir", "ckpt_path", "output", "weights_only"):
            config.pop(local, None)
        del config["data"]["root"], config["trainer"]["default_root_dir"]
        config["trainer"] = {key: x for key, x in config["trainer"].items() if x is not None}
        return config

    def _record(self) -> Record:
        path = Path(self._get(self.config, "ckpt_path"))
        return record_of(self.checkpoint, path, self.model, self.datamodule.settings)

    def _report(self, record: Record, split: str) -> None:
        if self.trainer.is_global_zero:
            self._print(summarise(save_evaluation(self.run_dir, record, self.model, split), split))
            self._print(f"Run folder: {_short(self.run_dir)}")

    def _print(self, line: str) -> None:
        print(line, file=self.output, flush=True)


def _listed(given: Any) -> list[Any]:
    return given if isinstance(given, list) else [given] if given else []


def _short(path: str | os.PathLike[str]) -> str:
    whole = Path(path).absolute()
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)

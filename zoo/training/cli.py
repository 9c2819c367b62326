"""LightningCLI with the zoo's defaults: a folder per run, early stopping, and a run record."""

import logging
import os
import shlex
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, TextIO

import yaml
from lightning.pytorch import Trainer
from lightning.pytorch.cli import (
    LightningArgumentParser,
    LightningCLI,
    LRSchedulerCallable,
    OptimizerCallable,
)
from torch.optim import Optimizer

from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.io.storage import write_text
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import KEY, is_built_in, model_name, read_checkpoint, stored_record
from zoo.models.core.schedules import Interval, ReduceLROnPlateau
from zoo.reports.summary import summarise
from zoo.runs.folder import RunFolder
from zoo.runs.output_checks import CONFIG_FILE, check_output, check_suffix
from zoo.runs.record import Record
from zoo.tasks import stored_task
from zoo.training.config import BriefParser, Resolved, job_suffix, portable_config, resolve
from zoo.training.finders import FoundSettings
from zoo.training.folder import TrainingFolder, new_run_name
from zoo.training.hyperparameters import LogHyperparameters
from zoo.training.recorder import Recorder
from zoo.training.results import SaveResults, record_of, same_evaluation
from zoo.training.resume_checks import check_same_recipe, is_recorded, reason_to_stop
from zoo.training.resuming import ExactResume
from zoo.training.trainer_defaults import trainer_arguments

log = logging.getLogger(__name__)

_LIMITS = {
    **{f"limit_{stage}_batches": None for stage in ("train", "val", "test", "predict")},
    "val_check_interval": None,
    "overfit_batches": 0.0,
}


class _Resolved(Exception):
    """Ends a command that was only asked for its config."""


class ZooCLI(LightningCLI):
    """Runs one command. Its results go to `output`. Without `run` it only resolves the config."""

    model: ZooModel
    datamodule: ToxicDataModule

    def __init__(self, args: Sequence[str], output: TextIO, run: bool = True) -> None:
        self.command, self.output, self.run, self.requeued = args[0], output, run, False
        with ExitStack() as self._on_exit, suppress(_Resolved):
            super().__init__(
                ZooModel,
                ToxicDataModule,
                subclass_mode_model=True,
                args=list(args),
                seed_everything_default=0,
                trainer_defaults={"num_sanity_val_steps": 0, "log_every_n_steps": 10},
                parser_class=BriefParser,
                save_config_callback=None,
                auto_configure_optimizers=False,  # there are no parameters before the data is read
                load_from_checkpoint_support=False,  # it would store the name of a module to import
            )

    def subcommands(self) -> dict[str, set[str]]:  # type: ignore[override]
        """Only the one that was asked for, since each parser takes a while to build."""
        return {self.command: super().subcommands()[self.command]}

    def add_core_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        # As the parser reads Lightning's own hints, 1 would be 1.0, which is all batches.
        parser.add_class_arguments(
            Trainer,
            "trainer",
            skip={*_LIMITS},
            fail_untyped=False,
            instantiate=False,
            sub_configs=True,
        )
        for name, default in _LIMITS.items():
            meaning = "An integer counts batches, and a float is a share of them."
            parser.add_argument(
                f"--trainer.{name}", type=int | float | None, default=default, help=meaning
            )
        parser.set_defaults({f"trainer.{key}": x for key, x in self.trainer_defaults.items()})
        parser.add_lightning_class_args(ZooModel, "model", subclass_mode=True, required=False)
        parser.add_lightning_class_args(ToxicDataModule, "data")

    def add_arguments_to_parser(self, parser: LightningArgumentParser) -> None:
        parser.add_argument(
            "--optimizer", type=OptimizerCallable | None, help="In place of the model's."
        )
        parser.add_argument(
            "--lr_scheduler",
            type=Callable[[Optimizer], ReduceLROnPlateau] | LRSchedulerCallable | None,
            help="In place of the model's schedule.",
        )
        parser.add_argument(
            "--lr_scheduler_interval", type=Interval, default="epoch", help="When that is stepped."
        )
        parser.add_argument(
            "--run_dir", type=str | None, help="The run's folder. By default a new one."
        )
        parser.add_argument(
            "--init_from",
            type=str | None,
            help="The weights that fit starts from: a model's name, a run or a checkpoint.",
        )
        parser.add_argument("--output", type=str | None, help="The file that predict writes to.")
        parser.add_argument(
            "--paper_row",
            type=str | None,
            help="Set by a paper's recipe, so that the leaderboard shows its published figure.",
        )

    def parse_arguments(self, parser: LightningArgumentParser, args: Any) -> None:
        self.resolved: Resolved = resolve(parser, args)
        self._job = job_suffix(parser, self.resolved.parsed) if self.command == "fit" else ""
        if self._job and (requeued := self._requeued_checkpoint()):
            log.info("This job was requeued, so it carries on from %s", requeued)
            self.resolved, self.requeued = resolve(parser, args, requeued), True
        self.config, self.options = self.resolved.parsed, self.resolved.options
        if not self.run:
            raise _Resolved

    def instantiate_trainer(self, **kwargs: Any) -> Trainer:
        made, fitting = self.config_init[self.subcommand], self.subcommand == "fit"
        self.model.optimizer_factory = made.optimizer
        self.model.scheduler_factory = made.lr_scheduler
        self.model.scheduler_interval = made.lr_scheduler_interval
        self.model.init_from = self.options.init_from
        self.folder = TrainingFolder(self._choose_run_dir())
        self.portable_config = config = portable_config(self.parser, self.config)
        self.results = SaveResults(self.folder.path)
        arguments = trainer_arguments(made.trainer, self.model, self.folder.path, fitting)
        callbacks = arguments["callbacks"]
        callbacks.append(self.results)
        if fitting:
            callbacks += [FoundSettings(config, self.datamodule), Recorder(config), ExactResume()]
        if made.trainer.enable_autolog_hparams:
            callbacks.append(LogHyperparameters(config, self.datamodule))
        trainer = super().instantiate_trainer(**kwargs | arguments)
        if trainer.is_global_zero and self.subcommand != "predict":
            self._on_exit.enter_context(self.folder.claimed(self.resolved.inputs))
        return trainer

    def before_fit(self) -> None:
        if path := self.resolved.path:
            self._check_resume(path)
        elif self.trainer.is_global_zero:
            self.folder.check_unused()

    def fit(self, **_: Any) -> None:
        self.trainer.fit(self.model, self.datamodule, ckpt_path=self.resolved.path)
        saver = self.trainer.checkpoint_callback
        if not (best := self.trainer.strategy.broadcast(getattr(saver, "best_model_path", ""))):
            log.info("No checkpoint was validated and saved, so there is no run to score.")
            return
        if self.trainer.is_global_zero:
            self._record_fit(Path(best))
        self.trainer.validate(self.model, datamodule=self.datamodule, ckpt_path=best, verbose=False)
        if self.trainer.is_global_zero:
            self.folder.remove_requeue_checkpoints()
            self._report("val")
            self._print(f"Next: {self._next_command(best)}")

    def before_validate(self) -> None:
        if self.trainer.is_global_zero:
            self.folder.check_scorable(self.resolved.checkpoint)
            self.results.record = self._record()

    before_test = before_validate

    def validate(self, **_: Any) -> None:
        self.trainer.validate(self.model, self.datamodule, self.resolved.path, verbose=False)
        self._report("val")

    def test(self, **_: Any) -> None:
        self.trainer.test(self.model, self.datamodule, self.resolved.path, verbose=False)
        self._report("test")

    def predict(self, **_: Any) -> None:
        path = Path(self.options.output).expanduser() if self.options.output else None
        check_output(path, [self.resolved.path, *self.resolved.inputs])
        checkpoint = self.resolved.checkpoint
        task = stored_task(checkpoint[KEY]) if checkpoint else self.model.task
        decodings = {Path(x).suffix: name for name, x in reversed(task.files("test").items())}
        check_suffix(path, {".txt", *decodings})
        with TemporaryDirectory() as scratch:
            self.results.output = path or Path(scratch, "predictions")
            self.results.decoding = decodings.get(self.results.output.suffix.lower())
            self.trainer.predict(
                self.model, self.datamodule, return_predictions=False, ckpt_path=self.resolved.path
            )
            if path is None and self.trainer.is_global_zero:
                self.output.write(self.results.output.read_text("utf-8"))

    def _record_fit(self, best: Path) -> None:
        """Take the config and the costs from the last checkpoint, as spawned ranks left them."""
        last = stored_record(read_checkpoint(self.folder.latest_checkpoint or best))
        config = last.get("config", self.portable_config)
        write_text(self.folder.path / CONFIG_FILE, yaml.safe_dump(config, sort_keys=False))
        record = record_of(read_checkpoint(best), best, self.model, self.datamodule.settings)
        record["config"]["trainer"] = config["trainer"]  # a resume may have raised the epochs
        self.results.record = record | {"training": last.get("training", {})}

    def _requeued_checkpoint(self) -> Path | None:
        options, path = self.resolved.options, self.resolved.path
        own = max(_runs_folder(options).glob(f"*{self._job}"), default=None)
        folder = options.run_dir or (path.parent if path else own)
        return TrainingFolder(Path(folder)).requeued_checkpoint() if folder else None

    def _choose_run_dir(self) -> Path:
        if self.options.run_dir:
            return Path(self.options.run_dir)
        path: Path | None = self.resolved.path
        if path:
            limits = self.options.trainer
            whole = limits.limit_val_batches is None and limits.limit_test_batches is None
            if self.subcommand == "fit" or (
                whole and same_evaluation(self._record(), RunFolder(path.parent), type(self.model))
            ):
                return path.parent
        return _runs_folder(self.options) / f"{new_run_name(type(self.model))}{self._job}"

    def _check_resume(self, path: Path) -> None:
        checkpoint, config = self.resolved.checkpoint, self.portable_config
        self.trainer.strategy.connect(self.model)  # the size of a batch depends on both
        self.datamodule.trainer = self.trainer
        check_same_recipe(checkpoint, path.parent, config, self.model, self.datamodule)
        if self.trainer.is_global_zero:
            self.folder.check_resumable(checkpoint)
        if reason := reason_to_stop(checkpoint, config, self.model):
            # A requeued job repeats its whole script, finished commands included.
            if is_recorded(checkpoint, path.parent) and not self.requeued:
                raise InputError(f"the run in {path.parent} has no step left to train: {reason}")
            log.warning("No step is left to train, so this only writes the run's record.")
        self.model.restore(checkpoint, path)  # now, so that nothing is pretrained again
        if self.trainer.is_global_zero:
            self.folder.bring_best_checkpoint(path.parent, checkpoint)

    def _next_command(self, best: str) -> str:
        has_test = self.datamodule.splits(self.model.gold).has_test
        words = ["test"] if has_test else ["predict", "--data.predict", "FILE"]
        words += ["--ckpt_path", _short(best)]
        if not is_built_in(name := model_name(type(self.model))):
            words += ["--model", name]
        if self.options.data.root:
            words += ["--data.root", self.options.data.root]
        return shlex.join(["lightning", *words])

    def _record(self) -> Record:
        resolved = self.resolved
        record = record_of(resolved.checkpoint, resolved.path, self.model, self.datamodule.settings)
        if self.options.paper_row:  # some rows score another row's weights
            record["config"]["paper_row"] = self.options.paper_row
        return record

    def _report(self, split: str) -> None:
        if self.trainer.is_global_zero:
            self._print(summarise(RunFolder(self.folder.path).record, split))
            self._print(f"Run folder: {_short(self.folder.path)}")

    def _print(self, line: str) -> None:
        print(line, file=self.output, flush=True)


def _runs_folder(options: Any) -> Path:
    return Path(options.trainer.default_root_dir or "runs")


def _short(path: str | os.PathLike[str]) -> str:
    whole = Path(path).absolute()
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)

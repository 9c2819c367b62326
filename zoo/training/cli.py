"""LightningCLI with the zoo's defaults: a folder per run, early stopping, and a run record."""

import logging
import os
import shlex
from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any, TextIO

import yaml
from lightning.pytorch import Trainer
from lightning.pytorch.cli import (
    LightningArgumentParser,
    LightningCLI,
    LRSchedulerCallable,
    OptimizerCallable,
)

from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.io.storage import write_text
from zoo.models.core.base import ZooModel
from zoo.models.core.checkpoint import find_checkpoint, is_built_in, model_name, read_checkpoint
from zoo.reports.summary import summarise
from zoo.runs.output_checks import CONFIG_FILE, check_output, check_results_folder, check_suffix
from zoo.runs.record import Record, read_record
from zoo.training import run_folder, slurm
from zoo.training.accents import WarnOfLostAccents
from zoo.training.arguments import (
    BriefParser,
    check_flags,
    check_model_name,
    files_read,
    peek,
    portable_config,
    with_stored_model,
    with_stored_settings,
)
from zoo.training.finders import FoundSettings, reuse_findings
from zoo.training.hyperparameters import LogHyperparameters
from zoo.training.recorder import Recorder
from zoo.training.results import record_of, record_of_hub_model, same_evaluation, save_evaluation
from zoo.training.resume_checks import (
    check_same_recipe,
    check_test_share,
    is_recorded,
    reason_to_stop,
)
from zoo.training.resuming import ExactResume, FollowMovedFolder
from zoo.training.trainer_defaults import trainer_arguments

log = logging.getLogger(__name__)


class ZooCLI(LightningCLI):
    """Runs one command. Its results go to `output`."""

    model: ZooModel
    datamodule: ToxicDataModule

    def __init__(self, args: Sequence[str], output: TextIO) -> None:
        self.args, self.output = list(args), output
        self.checkpoint: Record = {}
        self.checkpoint_path: Path | None = None
        self.requeued = False
        with ExitStack() as self._on_exit:
            super().__init__(
                ZooModel,
                ToxicDataModule,
                subclass_mode_model=True,
                args=self.args,
                seed_everything_default=0,
                trainer_defaults={"num_sanity_val_steps": 0, "log_every_n_steps": 10},
                parser_class=BriefParser,
                save_config_callback=None,
                auto_configure_optimizers=False,  # there are no parameters before the data is read
                load_from_checkpoint_support=False,  # it would store the name of a module to import
            )

    @property
    def options(self) -> Any:
        """The command's parsed flags."""
        return self.config[self.args[0]]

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
        parser.add_argument(
            "--init_from",
            type=str | None,
            help="The weights that fit starts from: a model's name, a run or a checkpoint.",
        )
        parser.add_argument("--output", type=str | None, help="The file that predict writes to.")

    def parse_arguments(self, parser: LightningArgumentParser, args: Any) -> None:
        check_model_name(args)
        path, source = peek(args, "--ckpt_path"), peek(args, "--init_from")
        if not (path or source):
            self.config = parser.parse_args(args)
            path, source = self.options.ckpt_path, self.options.init_from  # from a config file
        if source and args[0] != "fit" and not path:
            raise InputError(f"--init_from is for fit; {args[0]} takes --ckpt_path")
        if path:
            self._start_from(find_checkpoint(path))
            if args[0] == "fit" and "loops" not in self.checkpoint:  # it has only weights
                raise InputError(f"{path} cannot resume; start a new run with --init_from {path}")
        elif source:
            self.config = parser.parse_args(with_stored_model(args, read_checkpoint(source)))
        check_flags(args[0], self.options, has_checkpoint=bool(path))
        self._job_suffix = slurm.job_suffix(portable_config(parser, self.config))
        if args[0] == "fit" and (requeued := self._requeued_checkpoint()):
            log.info("This job was requeued, so it carries on from %s", requeued)
            self._start_from(requeued)
            self.requeued = True

    def instantiate_trainer(self, **kwargs: Any) -> Trainer:
        made, fitting = self.config_init[self.args[0]], self.subcommand == "fit"
        self.model.optimizer_factory = made.optimizer
        self.model.scheduler_factory = made.lr_scheduler
        self.model.init_from = self.options.init_from
        self.run_dir = self._choose_run_dir()
        self.portable_config = config = portable_config(self.parser, self.config)
        arguments = trainer_arguments(made.trainer, self.model, self.run_dir, fitting)
        if fitting:
            self.recorder = Recorder(config, self.datamodule.settings)
            found = FoundSettings(config, self.datamodule)
            arguments["callbacks"] += [found, self.recorder, ExactResume(), FollowMovedFolder()]
            arguments["callbacks"].append(WarnOfLostAccents())
        if made.trainer.enable_autolog_hparams:
            arguments["callbacks"].append(LogHyperparameters(config, self.datamodule))
        trainer = super().instantiate_trainer(**kwargs | arguments)
        if trainer.is_global_zero:
            self._on_exit.enter_context(run_folder.removed_if_left_empty(self.run_dir))
        return trainer

    def before_fit(self) -> None:
        inputs = files_read(self.args, self.options)
        if self.checkpoint_path:
            self._check_resume(self.checkpoint_path.parent)
        else:
            run_folder.check_unused(self.run_dir)
        check_results_folder(self.run_dir, inputs)
        if not run_folder.latest_checkpoint(self.run_dir):  # else the config is this run's own
            check_output(self.run_dir / CONFIG_FILE, inputs, "--run_dir")

    def fit(self, **kwargs: Any) -> None:
        if self.checkpoint_path:
            # Restored first, so that nothing is pretrained again.
            self.model.restore(self.checkpoint, self.checkpoint_path)
            if self.trainer.is_global_zero:
                source = self.checkpoint_path.parent
                run_folder.bring_best_checkpoint(source, self.run_dir, self.checkpoint)
        kwargs.update(ckpt_path=self.checkpoint_path)
        self.trainer.fit(**kwargs)
        saver = self.trainer.checkpoint_callback
        best = self.trainer.strategy.broadcast(getattr(saver, "best_model_path", ""))
        if not best:
            log.info("No checkpoint was saved, so there is no run to score.")
            return
        training = dict(self.recorder.record.get("training", {}))
        self.trainer.validate(self.model, datamodule=self.datamodule, ckpt_path=best, verbose=False)
        if self.trainer.is_global_zero:
            config = self.portable_config
            write_text(self.run_dir / CONFIG_FILE, yaml.safe_dump(config, sort_keys=False))
            record = record_of(
                read_checkpoint(best), Path(best), self.model, self.datamodule.settings
            )
            record["config"]["trainer"] = config["trainer"]  # a resume may have raised the epochs
            self._report(record | {"training": training}, "val")
            slurm.remove_requeue_checkpoints(self.run_dir)
            self._print(f"Next: {self._next_command(best)}")

    def before_validate(self) -> None:
        if self.options.run_dir:
            run_folder.check_scorable_in(self.run_dir, self.checkpoint)
        check_results_folder(self.run_dir, files_read(self.args, self.options))

    def validate(self, **kwargs: Any) -> None:
        kwargs.update(ckpt_path=self.checkpoint_path, verbose=False)
        self.trainer.validate(**kwargs)
        self._report(self._record(), "val")

    def before_test(self) -> None:
        self.before_validate()
        check_test_share(self.checkpoint, self.datamodule.splits(self.model.gold))

    def test(self, **kwargs: Any) -> None:
        kwargs.update(ckpt_path=self.checkpoint_path, verbose=False)
        self.trainer.test(**kwargs)
        self._report(self._record(), "test")

    def predict(self, **kwargs: Any) -> None:
        path = Path(self.options.output).expanduser() if self.options.output else None
        check_output(path, [self.checkpoint_path, *files_read(self.args, self.options)])
        files = reversed(self.model.task.files("test").items())
        decodings = {Path(name).suffix: decoding for decoding, name in files}  # the first of each
        check_suffix(path, {".txt", *decodings})
        kwargs.update(ckpt_path=self.checkpoint_path, return_predictions=False)
        self.trainer.predict(**kwargs)
        if self.trainer.is_global_zero:
            decoding = decodings.get(path.suffix.lower()) if path else None
            lines = self.model.task.format_posts(self.model.predictions, decoding)
            if path:
                write_text(path, lines)
            else:
                self.output.write(lines)

    def _start_from(self, path: Path) -> None:
        """Parse the flags again, over a checkpoint's settings."""
        self.checkpoint, self.checkpoint_path = read_checkpoint(path), path
        self.config = self.parser.parse_args(with_stored_settings(self.args, self.checkpoint))
        self.options.ckpt_path = None  # or LightningCLI would let stored settings beat the flags
        if self.args[0] == "fit":
            reuse_findings(self.options, self.checkpoint)

    def _requeued_checkpoint(self) -> Path | None:
        if self.options.run_dir:
            folder: Path | None = Path(self.options.run_dir)
        elif self.checkpoint_path:
            folder = self.checkpoint_path.parent
        else:
            folder = slurm.folder_of_job(self._runs_folder, self._job_suffix)
        return slurm.requeued_checkpoint(folder) if folder else None

    @property
    def _runs_folder(self) -> Path:
        return Path(self.options.trainer.default_root_dir or "runs")

    def _choose_run_dir(self) -> Path:
        if self.options.run_dir:
            return Path(self.options.run_dir)
        if self.checkpoint_path:
            folder, limits = self.checkpoint_path.parent, self.options.trainer
            whole = limits.limit_val_batches is None and limits.limit_test_batches is None
            if self.subcommand == "fit" or (
                whole and same_evaluation(self._record(), read_record(folder), type(self.model))
            ):
                return folder
        suffix = self._job_suffix if self.subcommand == "fit" else ""
        return self._runs_folder / (run_folder.new_run_name(type(self.model)) + suffix)

    def _check_resume(self, source: Path) -> None:
        checkpoint, config = self.checkpoint, self.portable_config
        check_same_recipe(checkpoint, source, config, self.model, self.datamodule)
        run_folder.check_resumable_in(self.run_dir, checkpoint)
        if reason := reason_to_stop(checkpoint, config, self.model):
            # A requeued job repeats its whole script, finished commands included.
            if is_recorded(checkpoint, source) and not self.requeued:
                raise InputError(f"the run in {source} has no step left to train: {reason}")
            log.warning("No step is left to train, so this only writes the run's record.")

    def _next_command(self, best: str) -> str:
        words = ["test"] if self.model.splits.has_test else ["predict", "--data.predict", "FILE"]
        words += ["--ckpt_path", _short(best)]
        if not is_built_in(name := model_name(type(self.model))):
            words += ["--model", name]
        if self.options.data.root:
            words += ["--data.root", self.options.data.root]
        return shlex.join(["lightning", *words])

    def _record(self) -> Record:
        path, settings = self.checkpoint_path, self.datamodule.settings
        if path is None:
            return record_of_hub_model(self.model, settings)
        return record_of(self.checkpoint, path, self.model, settings)

    def _report(self, record: Record, split: str) -> None:
        if self.trainer.is_global_zero:
            self._print(summarise(save_evaluation(self.run_dir, record, self.model, split), split))
            self._print(f"Run folder: {_short(self.run_dir)}")

    def _print(self, line: str) -> None:
        print(line, file=self.output, flush=True)


def _short(path: str | os.PathLike[str]) -> str:
    whole = Path(path).absolute()
    return str(whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole)

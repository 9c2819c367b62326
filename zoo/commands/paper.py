"""Repeat a paper: run every stage under runs/paper, and print its tables beside ours.

Repeat the command to go on where it stopped. --trainer and --data flags go to every fit and test.
"""

import argparse
import logging
import shlex
import sys
import textwrap
from collections.abc import Sequence
from pkgutil import resolve_name

from datamodules.datamodule import ToxicDataModule
from datamodules.errors import InputError
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from zoo.commands.data_flags import add_root_flag
from zoo.commands.train import parse_fit
from zoo.papers.needs import save_solid_validation
from zoo.papers.plans import PAPERS, Paper
from zoo.papers.stages import Command, Options, Stage
from zoo.papers.tables import format_table
from zoo.runs.folder import RunFolder
from zoo.runs.record import Record
from zoo.training.folds import launcher_rank
from zoo.training.processes import run_in_new_process
from zoo.training.recipe import (
    LENGTH_SETTINGS,
    Change,
    data_changes,
    model_changes,
    training_changes,
)

log = logging.getLogger(__name__)


def main(args: Sequence[str]) -> None:
    given, flags = _parser().parse_known_args(args[1:])
    _check_flags(flags)
    paper, seeds, store = PAPERS[given.paper], sorted(set(given.seeds)), CorpusStore(given.root)
    root_flags = [f"--data.root={given.root}"] if given.root else []
    each_seed = [Options(seed, flags, root_flags) for seed in seeds]

    commands = _commands_left(paper, each_seed)
    if given.dry_run:
        sys.stdout.writelines(f"{_spelt(command)}\n" for command in commands)
        return
    if commands:
        _prepare(paper, each_seed[0], store)
    for number, command in enumerate(commands, 1):
        log.info("Step %d of %d: %s", number, len(commands), _spelt(command))
        if run_in_new_process(command, sys.stderr):
            raise InputError(f"step {number} did not finish; repeat the command to resume it")

    heading = f"{paper.title}, with seed{'s' * (len(seeds) > 1)} {', '.join(map(str, seeds))}"
    tables = [format_table(table, seeds, store) for table in paper.tables]
    departures = [textwrap.fill(f"- {x}", 100, subsequent_indent="  ") for x in paper.departures]
    print(heading, *tables, "\n".join(["Departures from the paper", *departures]), sep="\n\n")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo paper", description=__doc__, allow_abbrev=False)
    parser.add_argument("paper", choices=PAPERS)
    parser.add_argument("--seeds", nargs="+", type=int, default=[0], help="by default 0")
    parser.add_argument("--dry_run", action="store_true", help="print the commands that are left")
    add_root_flag(parser)
    return parser


def _check_flags(flags: Sequence[str]) -> None:
    for flag in flags:
        if flag.startswith("--") and not flag.startswith(("--trainer.", "--data.")):
            raise InputError(f"paper takes no {flag}; to change a recipe, pass it to fit")
    if launcher_rank():
        raise InputError("paper starts a process for each device itself; run it as one task")


def _commands_left(paper: Paper, each_seed: Sequence[Options]) -> list[Command]:
    """In order. A stage that the seeds share comes once."""
    commands: list[Command] = []
    for options in each_seed:
        for stage in paper.stages:
            _check_earlier_work(stage, options)
            commands += [x for x in stage.commands_left(options) if x not in commands]
    return commands


def _check_earlier_work(stage: Stage, options: Options) -> None:
    """Refuse to skip what these options would not have made, such as a trial of one epoch."""
    folder = stage.folder(options.seed)
    if not (record := RunFolder(folder).record):
        return
    way_out = "move it away to make it again"
    for earlier in stage.after:
        if earlier.commands_left(options):
            source = earlier.folder(options.seed)
            raise InputError(f"{folder} was made from {source}, which is gone; {way_out}")
    if flags := stage.fit_flags(options):
        for change in _changes(record["config"], parse_fit(flags)):
            raise InputError(f"{folder} was trained with {change}; {way_out}")


def _changes(before: Record, now: Record) -> list[Change]:
    stored, wanted = (config["model"]["init_args"] for config in (before, now))
    data = [ToxicDataModule(**config["data"]).settings for config in (before, now)]
    lengths = [
        Change(f"trainer.{name}", before["trainer"].get(name), now["trainer"].get(name))
        for name in LENGTH_SETTINGS
    ]
    return [
        *model_changes(stored, wanted, resolve_name(now["model"]["class_path"])),
        *data_changes(*data),
        *training_changes(before, now),
        *(change for change in lengths if change.before != change.now),
    ]


def _prepare(paper: Paper, options: Options, store: CorpusStore) -> None:
    paper.needs.gather(store)
    if stage := paper.draws_validation:
        data = ToxicDataModule(**parse_fit(stage.fit_flags(options))["data"])
        save_solid_validation(data.splits(Gold.LABELS)["val"])


def _spelt(command: Command) -> str:
    return shlex.join(["toxic-zoo", *command])

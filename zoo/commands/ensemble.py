"""Combine the predictions of trained models, run folders or anyone's SemEval-format files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from ensembles.methods import METHODS, votes_needed
from zoo.commands.data_flags import add_root_flag
from zoo.pretrained import locate_run
from zoo.reports.summary import summarise
from zoo.runs.ensemble import Runs, vote_on_files
from zoo.runs.folder import RunFolder
from zoo.runs.gold import gold_needed, predictions_file
from zoo.runs.output_checks import check_output, check_suffix
from zoo.runs.record import RECORD_FILE
from zoo.tasks import require_votable, task_for


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    members: list[Path] = options.members
    split: Split = options.split
    k = votes_needed(options.method, len(members), options.k)
    inputs = [*members, *CorpusStore(options.root).files]
    check_output(options.output, inputs)
    if options.run_dir:
        RunFolder(options.run_dir).check_writable(inputs, "--run_dir")
    are_runs = k is None or options.run_dir or all((x / RECORD_FILE).is_file() for x in members)
    recorded = [path for path in members if are_runs or (path / RECORD_FILE).is_file()]
    runs = Runs(recorded, split, options.root) if recorded else None
    task = runs.task if runs else task_for(gold_needed(members[0]))
    check_suffix(options.output, {".txt", Path(next(iter(task.files(split).values()))).suffix})

    if runs and are_runs:
        splits: list[Split] | None = None if options.run_dir else [split]
        predictions, fitted = runs.mean() if k is None else (runs.vote(k, splits), {})
        answers = next(iter(predictions[split].values()))
        if options.run_dir:
            with (folder := RunFolder(options.run_dir)).claimed([]):
                runs.save(folder, predictions, {"method": options.method, "k": options.k, **fitted})
            print(summarise(folder.record, split))
    else:
        assert k is not None
        require_votable(task)
        if runs and not runs.are_in_one_order(split):
            raise InputError("the runs number their posts differently, so a bare file cannot join")
        answers = vote_on_files([predictions_file(x, task, split) for x in members], task, k)
    if options.output:
        write_text(options.output, task.format_answers(answers))
    elif not options.run_dir:
        sys.stdout.write(task.format_answers(answers))


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo ensemble", description=__doc__)
    parser.add_argument(
        "members", nargs="+", type=locate_run, help="names, run folders or predictions files"
    )
    parser.add_argument(
        "--method", choices=METHODS, default="intersection", help="by default %(default)s"
    )
    parser.add_argument(
        "--k", type=int, help="the votes that an answer needs; by default a majority"
    )
    parser.add_argument(
        "--split",
        choices=["test", "val"],
        default="test",
        help="by default %(default)s; with val, no test post is read or scored",
    )
    parser.add_argument("--output", type=Path, help="the file to write; by default standard output")
    parser.add_argument(
        "--run_dir", type=Path, help="score the ensemble, and save it as a run here"
    )
    add_root_flag(parser)
    return parser

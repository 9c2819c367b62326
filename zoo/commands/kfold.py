"""Train K folds of any model, and average their probabilities into one run.

Other flags go to `lightning fit`. Repeat the command to resume at the fold where it stopped.
"""

import argparse
import shlex
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from zoo.reports.summary import summarise
from zoo.runs.folder import RunFolder


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo kfold", description=__doc__, allow_abbrev=False)
    parser.add_argument("--folds", type=int, help="how many; by default 5")
    parser.add_argument("--run_dir", type=Path, help="for the folds; by default under runs/")
    parser.add_argument("--results_dir", type=Path, help="for the averaged run; by default run_dir")
    parser.add_argument(
        "--test_on", help="a dataset, a file, or none; by default the run's own test set"
    )
    options, fit_flags = parser.parse_known_args(args[1:])
    if any(flag.partition("=")[0] in ("--ckpt_path", "--output") for flag in fit_flags):
        raise InputError("kfold takes no --ckpt_path or --output; repeat its command to resume")
    if options.folds is not None:
        fit_flags.append(f"--data.folds={options.folds}")

    from zoo.commands.train import (  # these import torch, which --help does not need
        fit_quietly,
        parse_fit,
    )
    from zoo.training.fold_average import average_folds
    from zoo.training.folds import Folds, fit_in_new_process, launcher_rank

    folds = Folds(fit_flags, parse_fit(fit_flags), options.run_dir)
    folds.test_set(options.test_on)
    folder = options.results_dir or folds.folder
    folds.check_results_folder(folder, options.test_on)
    # A launcher's processes join one group, once, so they must train all the folds themselves.
    rank = launcher_rank()
    folds.train(fit_in_new_process if rank is None else fit_quietly, leads=not rank)
    if rank:
        return
    with (run := RunFolder(folder)).claimed([], "--results_dir"):
        # Read again, since a drawn test set depends on what the weights have met.
        average_folds(folds, folds.test_set(options.test_on), run)
    record = run.record
    for split in ("out_of_fold", "val", "test"):
        if split in record["scores"] and (split != "val" or folds.splits(1).has_validation):
            print(summarise(record, split))
    print(f"Run folder: {shlex.quote(str(folder))}")

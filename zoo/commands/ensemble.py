"""Combine the span predictions of run folders, or of anyone's SemEval-format files."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import ensembles
from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.predictions import (
    SpanPredictions,
    format_span_predictions,
    read_span_predictions,
    require_same_ids,
    write_span_predictions,
)
from zoo.reports.summary import summarise
from zoo.runs.ensemble import Runs
from zoo.runs.output_checks import (
    MODEL_FILES,
    check_output,
    check_results_folder,
    check_suffix,
    files_in,
)
from zoo.runs.record import PREDICTION_FILES, RECORD_FILE


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo ensemble", description=__doc__)
    parser.add_argument("members", nargs="+", type=Path, help="run folders or predictions files")
    parser.add_argument(
        "--method", required=True, choices=["intersection", "union", "vote", "mean"]
    )
    parser.add_argument(
        "--k", type=int, help="the votes that an offset needs; by default a majority"
    )
    parser.add_argument("--output", type=Path, help="the file to write; by default standard output")
    parser.add_argument(
        "--run_dir", type=Path, help="score the ensemble, and save it as a run here"
    )
    parser.add_argument("--data.root", dest="root", help="where the corpora lie")
    options = parser.parse_args(args[1:])
    members: list[Path] = options.members
    if options.k is not None and options.method != "vote":
        raise InputError("--k goes with --method vote")
    _check_outputs(options)

    needs_records = options.method == "mean" or options.run_dir
    recorded = [path for path in members if needs_records or (path / RECORD_FILE).is_file()]
    runs = Runs(recorded, options.root) if recorded else None
    method = {"method": options.method, "k": options.k}
    if runs and options.method == "mean":
        tuned, fitted = runs.mean()
        predictions, method = {"tuned": tuned}, method | fitted
    else:
        k = {"intersection": len(members), "union": 1}.get(options.method, options.k)
        predictions = {"tuned": _vote(members, k)}
        native = [path / PREDICTION_FILES["native"] for path in members]
        if options.run_dir and all(path.is_file() for path in native):
            predictions["native"] = _vote(native, k)

    if options.output:
        write_span_predictions(options.output, predictions["tuned"])
    if runs and options.run_dir:
        print(summarise(runs.save(options.run_dir, predictions, method), "test"))
    elif not options.output:
        sys.stdout.write(format_span_predictions(predictions["tuned"]))


def _check_outputs(options: argparse.Namespace) -> None:
    inputs = [*options.members, *CorpusStore(options.root).files]
    check_output(options.output, inputs)
    check_suffix(options.output, [".txt"])
    if options.run_dir:
        if files_in(options.run_dir, MODEL_FILES):
            raise InputError(f"{options.run_dir} holds a model's run; choose another --run_dir")
        check_results_folder(options.run_dir, inputs)


def _vote(paths: Sequence[Path], k: int | None) -> SpanPredictions:
    members = [read_span_predictions(path) for path in paths]
    for path, member in zip(paths, members, strict=True):
        require_same_ids(members[0], member, f"{path}, unlike {paths[0]},")
    return ensembles.vote(members, k)

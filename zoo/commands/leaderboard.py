"""Compare your runs, anyone's predictions files and the published results."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from zoo.commands.data_flags import add_column_flags, add_root_flag, file_options
from zoo.pretrained import published_folder
from zoo.reports.leaderboard.boards import compare_with, make_boards, of_datasets
from zoo.reports.leaderboard.collect import Collection, find_runs
from zoo.reports.leaderboard.columns import COLUMNS, parse_columns
from zoo.reports.leaderboard.exports import as_csv, as_json
from zoo.reports.leaderboard.formats import as_markdown, as_terminal
from zoo.reports.leaderboard.latex import as_latex
from zoo.reports.leaderboard.page import as_html
from zoo.reports.leaderboard.views import View
from zoo.runs.output_checks import check_output, output_format

_FORMATS = {
    "terminal": as_terminal,
    "markdown": as_markdown,
    "latex": as_latex,
    "csv": as_csv,
    "json": as_json,
    "html": as_html,
}
_SUFFIXES = {
    ".txt": "terminal",
    ".md": "markdown",
    ".tex": "latex",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}
_FOR_NATIVE = ("f1", "native", "paper", "difference", "difference_interval", "p", "note")


def main(args: Sequence[str]) -> None:
    options = _parser().parse_intermixed_args(args[1:])
    files = [path for path in options.paths if not path.is_dir()]
    if options.gold and not files:
        raise InputError("--gold goes with predictions files; a run names its own posts")
    runs = _runs(options.paths, published=not options.no_published)
    check_output(options.output, [*files, options.gold, *runs, *CorpusStore(options.root).files])
    chosen_format = output_format(options.output, _SUFFIXES, options.format) or "terminal"
    view = _view(options, chosen_format)

    collection = Collection(options.split, options.root)
    collection.add_runs(runs)
    for path in files:
        collection.add_file(path, options.gold, file_options(options))
    if not (boards := make_boards(collection.rows)):
        raise InputError("there is no run to show; pass a folder of runs or a predictions file")
    if options.dataset:
        boards = of_datasets(boards, options.dataset)
    if options.against:
        compare_with(boards, options.against, options.native)

    text = _FORMATS[chosen_format](boards, view)
    if options.output:
        write_text(options.output, text)
    else:
        sys.stdout.write(text)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo leaderboard", description=__doc__)
    parser.add_argument(
        "paths", nargs="*", type=Path, help="folders of runs, or predictions files; by default runs"
    )
    parser.add_argument("--format", choices=_FORMATS, help="by default that of the output's suffix")
    parser.add_argument("--output", type=Path, help="the file to write; by default standard output")
    parser.add_argument(
        "--split",
        action="append",
        choices=["test", "val"],
        help="may be repeated; by default test, and val where one of your runs is untested",
    )
    parser.add_argument("--dataset", action="append", help="show only its boards; may be repeated")
    parser.add_argument("--top", type=int, metavar="N", help="show each board's N best rows")
    parser.add_argument("--all", action="store_true", help="show the ablations, and every seed")
    parser.add_argument(
        "--columns",
        nargs="+",
        metavar="NAME",
        default=(),
        help=f"in place of the usual ones: all, or any of {', '.join(COLUMNS)}",
    )
    parser.add_argument("--against", metavar="RUN", help="give each row's difference from this one")
    parser.add_argument(
        "--native", action="store_true", help="take those differences between native scores"
    )
    parser.add_argument(
        "--details", action="store_true", help="in Markdown, fold the whole board under each table"
    )
    parser.add_argument("--gold", help="the dataset or gold file of the predictions files")
    parser.add_argument("--no_published", action="store_true", help="leave the zoo's own runs out")
    add_root_flag(parser)
    add_column_flags(parser)
    return parser


def _view(options: argparse.Namespace, chosen_format: str) -> View:
    if options.top is not None and options.top < 1:
        raise InputError(f"--top must be at least 1, not {options.top}")
    if options.columns and chosen_format in ("csv", "json"):
        raise InputError("CSV and JSON always hold every column; leave --columns out")
    if options.details and chosen_format != "markdown":
        raise InputError("--details is for Markdown; elsewhere use --all --columns all")
    if options.native and not options.against:
        raise InputError("--native goes with --against, which names the run to compare with")
    columns = parse_columns(options.columns) or _FOR_NATIVE * options.native
    return View(options.all, options.top, columns, options.against, options.details)


def _runs(paths: Sequence[Path], published: bool) -> list[Path]:
    runs = []
    for folder in filter(Path.is_dir, paths or [Path("runs")]):
        if not (found := list(find_runs(folder))) and paths:
            raise InputError(f"{folder} holds no run; pass predictions files by name")
        runs += found
    return runs + (list(find_runs(published_folder())) if published else [])

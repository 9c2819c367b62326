"""Compare your runs, anyone's predictions files and the published results."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from zoo.commands.column_flags import add_column_flags, file_options
from zoo.pretrained import published_folder
from zoo.reports.leaderboard import formats
from zoo.reports.leaderboard.boards import make_boards
from zoo.reports.leaderboard.collect import Collection, find_runs
from zoo.reports.leaderboard.page import as_html
from zoo.runs.output_checks import check_output, output_format

_FORMATS = {
    "terminal": formats.as_terminal,
    "markdown": formats.as_markdown,
    "csv": formats.as_csv,
    "json": formats.as_json,
    "html": as_html,
}
_SUFFIXES = {
    ".txt": "terminal",
    ".md": "markdown",
    ".csv": "csv",
    ".json": "json",
    ".html": "html",
    ".htm": "html",
}


def main(args: Sequence[str]) -> None:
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
    parser.add_argument("--gold", help="the dataset or gold file of the predictions files")
    parser.add_argument("--no_published", action="store_true", help="leave the zoo's own runs out")
    parser.add_argument("--data.root", dest="root", help="where the corpora lie")
    add_column_flags(parser)
    options = parser.parse_intermixed_args(args[1:])

    files = [path for path in options.paths if not path.is_dir()]
    if options.gold and not files:
        raise InputError("--gold goes with predictions files; a run names its own posts")
    runs = _runs(options.paths, published=not options.no_published)
    check_output(options.output, [*files, options.gold, *runs, *CorpusStore(options.root).files])
    chosen_format = output_format(options.output, _SUFFIXES, options.format) or "terminal"
    collection = Collection(options.split, options.root)
    collection.add_runs(runs)
    for path in files:
        collection.add_file(path, options.gold, file_options(options))
    if not (boards := make_boards(collection.rows)):
        raise InputError("there is no run to show; pass a folder of runs or a predictions file")

    text = _FORMATS[chosen_format](boards)
    if options.output:
        write_text(options.output, text)
    else:
        sys.stdout.write(text)


def _runs(paths: Sequence[Path], published: bool) -> list[Path]:
    runs = []
    for folder in filter(Path.is_dir, paths or [Path("runs")]):
        if not (found := list(find_runs(folder))) and paths:
            raise InputError(f"{folder} holds no run; pass predictions files by name")
        runs += found
    return runs + (list(find_runs(published_folder())) if published else [])

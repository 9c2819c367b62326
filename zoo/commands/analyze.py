"""Show where predictions go wrong, and where two systems differ."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Example, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from zoo.reports.analysis import System, as_html, as_json, as_text
from zoo.runs.gold import find_gold, read_answers, task_of
from zoo.runs.output_checks import check_output
from zoo.runs.record import prediction_files
from zoo.runs.scores import WordScores
from zoo.tasks import Task


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo analyze", description=__doc__)
    parser.add_argument("gold", help="a table with text and its gold, or a dataset's name")
    parser.add_argument("predictions", type=Path, help="a predictions file or a run folder")
    parser.add_argument("other", type=Path, nargs="?", help="a second system, to put beside it")
    parser.add_argument("--output", type=Path, help="an HTML page to write, with the posts")
    parser.add_argument("--limit", type=int, default=200, help="posts in each list of the page")
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    parser.add_argument(
        "--split", choices=["test", "val"], default="test", help="of a dataset and of run folders"
    )
    parser.add_argument("--data.root", dest="root", help="where the corpora lie")
    options = parser.parse_intermixed_args(args[1:])
    if options.limit < 1:
        raise InputError(f"--limit must be at least 1, not {options.limit}")
    if options.output and options.output.suffix.lower() not in (".html", ".htm"):
        raise InputError("--output is an HTML page; name it .html, or redirect standard output")

    paths = [path for path in (options.predictions, options.other) if path]
    check_output(options.output, [options.gold, *paths, *CorpusStore(options.root).files])
    task, *others = map(task_of, paths)
    if others not in ([], [task]):
        raise InputError("one system predicts spans and the other labels; analyze each alone")
    gold = find_gold(options.gold, task, options.split, options.root)
    if not any(example.text for example in gold):
        raise InputError(f"{options.gold} has no text; pass a table with it, or a dataset's name")
    systems = [_read_system(path, gold, task, options.split) for path in paths]
    if options.output:
        write_text(options.output, as_html(systems, options.limit))
    sys.stdout.write(as_json(systems) if options.json else as_text(systems))


def _read_system(path: Path, gold: list[Example], task: Task, split: Split) -> System:
    name = next(iter(prediction_files(task, split).values()))
    file = path / name if path.is_dir() else path
    system = System(str(path), task, gold, read_answers(file, gold, task))
    if task == "labels" and file.name == name and file.with_name(f"scores-{split}.npz").is_file():
        saved = WordScores.read(file.parent, split)
        scores = {post: float(x[0]) for post, x in zip(saved.ids, saved.scores, strict=True)}
        if scores.keys() != {example.id for example in gold}:
            raise InputError(f"the scores beside {file} are of other posts; test that run again")
        system.probabilities = [scores[example.id] for example in gold]
    return system

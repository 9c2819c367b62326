"""Show where predictions go wrong, and where two systems differ."""

import argparse
import logging
import sys
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Example, Gold
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import write_text
from zoo.commands.data_flags import add_column_flags, add_root_flag, file_options
from zoo.pretrained import locate_run
from zoo.reports.analysis import ANALYSES, Analysis, as_html, as_json, as_text
from zoo.runs.gold import (
    find_gold,
    gold_needed,
    posts_of,
    read_answers,
    run_of,
    task_of_gold,
    trained_schema,
)
from zoo.runs.output_checks import check_output
from zoo.runs.scores import scores_file
from zoo.tasks import Task

log = logging.getLogger(__name__)


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo analyze", description=__doc__)
    parser.add_argument(
        "gold", help="a table with text and its gold, a dataset's name, or a run's folder"
    )
    parser.add_argument(
        "predictions",
        help="a predictions file, a run folder or a trained model's name",
    )
    parser.add_argument("other", nargs="?", help="a second system, to put beside it")
    parser.add_argument("--output", type=Path, help="an HTML page to write, with the posts")
    parser.add_argument("--limit", type=int, default=2000, help="posts in each list of the page")
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    parser.add_argument(
        "--split", choices=["test", "val"], default="test", help="of a dataset and of run folders"
    )
    add_root_flag(parser)
    add_column_flags(parser)
    options = parser.parse_intermixed_args(args[1:])
    if options.limit < 1:
        raise InputError(f"--limit must be at least 1, not {options.limit}")
    if options.output and options.output.suffix.lower() not in (".html", ".htm"):
        raise InputError("--output is an HTML page; name it .html, or redirect standard output")

    names = [name for name in (options.predictions, options.other) if name]
    paths = list(map(locate_run, names))
    check_output(options.output, [options.gold, *paths, *CorpusStore(options.root).files])
    needed, *others = map(gold_needed, paths)
    if others not in ([], [needed]):
        raise InputError("one system predicts spans and the other labels; analyze each alone")
    like = trained_schema(paths[0]) if needed == Gold.LABELS else None
    gold = find_gold(options.gold, needed, options.split, options.root, file_options(options), like)
    if not any(example.text for example in gold):
        raise InputError(f"{options.gold} has no text; pass a table with it, or a dataset's name")
    systems = [_analyse(name, gold, task_of_gold(needed, gold), options) for name in names]
    if options.output:
        write_text(options.output, as_html(systems, options.limit))
    sys.stdout.write(as_json(systems) if options.json else as_text(systems))


def _analyse(name: str, gold: list[Example], task: Task, options: argparse.Namespace) -> Analysis:
    """A classifier's errors are sorted by its scores, where a run folder has them."""
    path, split = locate_run(name), options.split
    answers = read_answers(path, task, gold, split, options.root)
    analysis = ANALYSES[task.gold](str(Path(name)), task, gold, answers)
    if run := run_of(path, split, options.root):
        posts = posts_of(run, split, gold)
        if learned := run.learned(split, posts):
            log.warning(
                "%s learned from %d of these posts, or from their copies", name, len(learned)
            )
        if not task.marks_words and scores_file(run.path, split).is_file():
            analysis.scored = run.scored_posts(split, posts)[: len(gold)]
    return analysis

"""Score spans with SemEval-2021's character F1, or labels with macro-F1.

Against gold that has only labels, a tagger calls a post offensive if its best word reaches its
threshold.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import zoo
from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, TOXICITY, Example, Gold, Schema
from datamodules.io.readable_json import readable_json
from datamodules.scored import ScoredPost
from datamodules.text.reading import read_words
from datamodules.text.words import split_words
from zoo.commands.column_flags import add_column_flags, file_options
from zoo.pretrained import locate, locate_run
from zoo.reports.summary import format_classes, format_kinds, format_score
from zoo.runs.gold import find_gold, gold_needed, read_answers, task_of_gold, trained_schema
from zoo.runs.record import read_record, reading_record, task_of_run
from zoo.runs.scores import read_scores
from zoo.tasks.base import Answer


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    path = locate_run(options.predictions)
    needed, trained = gold_needed(path), trained_schema(path)

    def read(gold: Gold) -> list[Example]:
        return find_gold(options.gold, gold, "test", options.root, file_options(options), trained)

    try:
        gold = read(needed)
    except InputError:
        if needed != Gold.SPANS or not path.is_dir():
            raise
        gold = _toxicity_as_verdict(read(Gold.SPANS | Gold.LABELS))
        if any(example.spans is not None for example in gold):
            raise
        task = task_of_gold(Gold.LABELS, gold)
        if trained and set(trained.labels) & set(task.schema.labels):  # it labels posts itself
            answers = read_answers(path, task, gold)
        else:
            answers = _verdicts(options.predictions, gold)
    else:
        task = task_of_gold(needed, gold)
        answers = read_answers(path, task, gold)

    score = task.score(answers, gold)
    if options.json:
        print(readable_json(score))
        return
    print(f"{format_score(score)}  posts {score['posts']}")
    for key, table in (("classes", format_classes), ("kinds", format_kinds)):
        if key in score:
            print(f"\n{table(score)}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo score", description=__doc__)
    parser.add_argument(
        "gold",
        help="a table with its gold, a file like predictions, a dataset's name, or a run folder, "
        "which stands for its test posts",
    )
    parser.add_argument(
        "predictions", help="lines of id<TAB>[offsets] or id,LABEL; a run folder; or a model's name"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    parser.add_argument("--data.root", dest="root", help="where the corpora lie")
    add_column_flags(parser)
    return parser


def _toxicity_as_verdict(gold: list[Example]) -> list[Example]:
    """Gold that only says whether a post is toxic is something that every tagger can answer."""
    if Schema.of(gold).labels != (TOXICITY,):
        return gold
    return [replace(x, labels={OFFENSIVE: x.labels[TOXICITY]}) if x.labels else x for x in gold]


def _verdicts(tagger: str, gold: Sequence[Example]) -> list[Answer]:
    """From the run's stored scores if they are of these posts, and otherwise from its model."""
    if (names := Schema.of(gold).labels) != (OFFENSIVE,):
        raise InputError(
            f"a tagger only tells toxic from civil, and the gold has {', '.join(names):.200}; "
            "name one column of yes or no with --data.label_columns"
        )
    if (offensive := _stored_verdicts(locate_run(tagger), gold)) is None:
        if not any(example.text for example in gold):
            raise InputError(
                f"{tagger} was not tested on these posts; pass a table with their text"
            )
        detector = zoo.load(locate(tagger))
        offensive = [x.score >= detector.threshold for x in detector.stream(e.text for e in gold)]
    return [frozenset([OFFENSIVE] * verdict) for verdict in offensive]


def _has_its_words(post: ScoredPost) -> bool:
    text = post.example.text
    readings = ([word[1:] for word in read(text)] for read in (split_words, read_words))
    return not text or list(post.words) in readings


def _stored_verdicts(folder: Path, gold: Sequence[Example]) -> list[bool] | None:
    if "decoder" not in (record := read_record(folder) or {}):
        return None
    try:
        posts = read_scores(folder, "test", task_of_run(folder, record), gold)
    except InputError:
        return None
    # Ids that count from 0 match by chance, so the words must stand in the same places too.
    if not all(map(_has_its_words, posts)):
        return None
    with reading_record(folder):
        return [post.score >= record["decoder"]["threshold"] for post in posts]

"""Score spans with SemEval-2021's character F1, or labels with macro-F1.

Against gold that has only labels, a tagger calls a post offensive if its best word reaches its
threshold.
"""

import argparse
from collections.abc import Sequence
from dataclasses import replace

import zoo
from datamodules.attributes import TOXICITY
from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example, Gold, Schema, Split
from datamodules.io.readable_json import readable_json
from zoo.commands.data_flags import add_column_flags, add_root_flag, file_options
from zoo.pretrained import locate, locate_run
from zoo.reports.summary import format_learned, format_score, score_tables
from zoo.reports.tables import format_grid
from zoo.runs.folder import RunFolder
from zoo.runs.gold import (
    find_gold,
    gold_needed,
    posts_of,
    read_answers,
    run_of,
    task_of_gold,
    trained_schema,
)
from zoo.runs.record import Record
from zoo.tasks import Task
from zoo.tasks.base import Answer


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    path, split = locate_run(options.predictions), options.split
    needed, trained = gold_needed(path), trained_schema(path)
    run = run_of(path, split, options.root)

    def read(gold: Gold) -> list[Example]:
        return find_gold(options.gold, gold, split, options.root, file_options(options), trained)

    try:
        gold = read(needed)
    except InputError:
        if needed != Gold.SPANS or not path.is_dir():
            raise
        gold = _as_verdict(read(Gold.SPANS | Gold.LABELS), trained)
        if any(example.spans is not None for example in gold):
            raise
        task = task_of_gold(Gold.LABELS, gold)
        if trained and set(trained.labels) & set(task.schema.labels):  # it labels posts itself
            answers = read_answers(path, task, gold, split, options.root)
        else:
            answers = _verdicts(options.predictions, run or RunFolder(path), split, gold)
    else:
        task = task_of_gold(needed, gold)
        answers = read_answers(path, task, gold, split, options.root)

    score = task.score(answers, gold)
    if learned := _learned_score(run, split, task, answers, gold):
        score["learned"] = learned
    if options.json:
        print(readable_json(score))
        return
    print(f"{format_score(score)}  posts {score['posts']}")
    for line in format_learned(learned) if learned else ():
        print(line)
    for table in score_tables(score):
        print(f"\n{format_grid(table)}")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo score", description=__doc__)
    parser.add_argument(
        "gold",
        help="a table with its gold, a file like predictions, a dataset's name, or a run folder, "
        "which stands for the posts that it was scored on",
    )
    parser.add_argument(
        "predictions", help="lines of id<TAB>[offsets] or id,LABEL; a run folder; or a model's name"
    )
    parser.add_argument(
        "--split",
        choices=["test", "val"],
        default="test",
        help="which posts of a dataset or a run; by default %(default)s",
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    add_root_flag(parser)
    add_column_flags(parser)
    return parser


def _learned_score(
    run: RunFolder | None,
    split: Split,
    task: Task,
    answers: Sequence[Answer],
    gold: Sequence[Example],
) -> Record | None:
    """How many of the posts the run had learned from, and its score on the others."""
    try:
        learned = run.learned(split, posts_of(run, split, gold)) if run else set()
    except InputError:  # its model has answered, for other posts than it was scored on
        return None
    rest = [post for post in gold if post.id not in learned]
    by_id = {"native": {post.id: answer for post, answer in zip(gold, answers, strict=True)}}
    count = len(gold) - len(rest)
    return {"posts": count, "without": task.score_answers(by_id, rest)} if count else None


def _as_verdict(gold: list[Example], trained: Schema | None) -> list[Example]:
    """Any tagger can answer gold of one label, as toxic or not, unless it knows that label."""
    schema, own = Schema.of(gold), set(trained.labels if trained else ()) - {TOXICITY}
    if len(schema.labels) != 1 or schema.exclusive or schema.labels[0] in own:
        return gold
    (name,) = schema.labels
    return [replace(x, labels={OFFENSIVE: x.labels[name]}) if x.labels else x for x in gold]


def _verdicts(tagger: str, run: RunFolder, split: Split, gold: Sequence[Example]) -> list[Answer]:
    """From the run's stored scores if they are of these posts, and otherwise from its model."""
    if (names := Schema.of(gold).labels) != (OFFENSIVE,):
        raise InputError(
            f"a tagger only tells toxic from civil, and the gold has {', '.join(names):.200}; "
            "name one column of yes or no with --data.label_columns"
        )
    if (offensive := _stored_verdicts(run, split, gold)) is None:
        if not any(example.text for example in gold):
            raise InputError(
                f"{tagger} was not tested on these posts; pass a table with their text"
            )
        detector = zoo.load(locate(tagger))
        offensive = [x.score >= detector.threshold for x in detector.stream(e.text for e in gold)]
    return [frozenset([OFFENSIVE] * verdict) for verdict in offensive]


def _stored_verdicts(run: RunFolder, split: Split, gold: Sequence[Example]) -> list[bool] | None:
    try:
        threshold = run.record["decoder"]["threshold"]
        posts = run.scored_posts(split, posts_of(run, split, gold))
    except (InputError, LookupError):
        return None
    return [post.score >= threshold for post in posts[: len(gold)]]

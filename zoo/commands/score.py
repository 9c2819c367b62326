"""Score spans with SemEval-2021's character F1, or labels with OffensEval's macro-F1."""

import argparse
import json
from collections.abc import Sequence

from zoo.metrics.labels import score_labels
from zoo.metrics.spans import score_spans
from zoo.reports.summary import format_classes, format_score
from zoo.runs.gold import read_answers, read_gold, task_of


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo score", description=__doc__)
    parser.add_argument("gold", help="a table with text and its gold, or a file like predictions")
    parser.add_argument(
        "predictions", help="lines of id<TAB>[offsets] or id,LABEL; or a run folder"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    options = parser.parse_args(args[1:])

    task = task_of(options.predictions)
    gold = read_gold(options.gold, task)
    predicted = read_answers(options.predictions, gold, task)
    if task == "spans":
        score = score_spans(predicted, [post.offsets or () for post in gold])._asdict()
    else:
        score = score_labels(predicted, [bool(post.offensive) for post in gold])._asdict()
    print(json.dumps(score) if options.json else f"{format_score(score)}  posts {score['posts']}")
    if task == "labels" and not options.json:
        print(f"\n{format_classes(score)}")

"""Score span predictions with SemEval-2021's character F1."""

import argparse
import json
from collections.abc import Sequence

from datamodules.posts import read_posts
from datamodules.predictions import is_predictions_file, read_span_predictions, require_same_ids
from zoo.metrics.spans import score_spans
from zoo.reports.summary import format_score


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo score", description=__doc__)
    parser.add_argument("gold", help="a table with spans and text, or lines of id<TAB>[offsets]")
    parser.add_argument("predictions", help="lines of id<TAB>[offsets], or a run folder")
    parser.add_argument("--json", action="store_true", help="print JSON, with scores from 0 to 1")
    options = parser.parse_args(args[1:])

    if is_predictions_file(options.gold):
        gold = read_span_predictions(options.gold)
    else:
        gold = {post.id: post.offsets or frozenset() for post in read_posts(options.gold, "spans")}
    predicted = read_span_predictions(options.predictions)
    require_same_ids(gold, predicted, options.predictions)
    score = score_spans([predicted[name] for name in gold], list(gold.values()))._asdict()
    print(json.dumps(score) if options.json else f"{format_score(score)}  posts {score['posts']}")

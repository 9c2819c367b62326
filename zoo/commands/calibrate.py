"""Choose a threshold on your own labelled posts, and write a bundle that has it."""

import argparse
import logging
import math
import shlex
from collections.abc import Sequence
from pathlib import Path

from tqdm import tqdm

import zoo
from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.io.posts import read_posts
from datamodules.io.storage import written_path
from zoo.commands.column_flags import add_column_flags, file_options
from zoo.commands.detector_flags import (
    add_detector_flags,
    add_model_flag,
    decoding_options,
    hardware_options,
)
from zoo.inference.export import require_room
from zoo.metrics.tradeoff import Point, Tradeoff
from zoo.reports.tradeoff import describe_tradeoff, percent

log = logging.getLogger(__name__)

_FEWEST_POSTS = 100
_FEWEST_ERRORS = 10  # with fewer, the rate on new posts may well be twice as high


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    has_target = options.false_alarms is not None or options.recall is not None
    if options.output:
        if not has_target:
            raise InputError("--output needs a target: --false_alarms RATE or --recall RATE")
        require_room(written_path(options.output.expanduser()))
    civil, toxic = _civil_and_toxic(options)
    detector = zoo.load(options.model, **hardware_options(options), **decoding_options(options))
    if detector.picks_class:
        raise InputError("this model picks the likeliest class, so it has no threshold to choose")
    predictions = detector.stream([*civil, *toxic])
    progress = tqdm(predictions, total=len(civil) + len(toxic), disable=None, leave=False, delay=1)
    scores = [prediction.score for prediction in progress]
    tradeoff = Tradeoff(scores[: len(civil)], scores[len(civil) :])

    named = {"now": tradeoff.at(round(detector.threshold, 6))}
    if has_target:
        named["chosen"] = _choose(tradeoff, options)
    print(f"{len(civil):,} civil posts and {len(toxic):,} toxic ones\n")
    print(describe_tradeoff(tradeoff, named), end="\n\n", flush=True)
    _warn_if_few(len(civil), "civil", options.false_alarms)
    _warn_if_few(len(toxic), "toxic", options.recall and 1 - options.recall)
    if not has_target:
        print("Next: choose a threshold with --false_alarms RATE or --recall RATE")
        return
    threshold, false_alarms, recall = named["chosen"]
    print(
        f"--threshold {threshold} flags {percent(recall.value)} of the toxic posts "
        f"and {percent(false_alarms.value)} of the civil ones"
    )
    if options.output:
        detector.with_options(threshold=threshold).save(options.output)
        print(f"Next: toxic-zoo detect --model {shlex.quote(str(options.output))} --text 'A post'")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo calibrate", description=__doc__, allow_abbrev=False)
    parser.add_argument("labelled", help="posts with labels or spans, in any format that fit reads")
    add_model_flag(parser)
    target = parser.add_mutually_exclusive_group()
    target.add_argument(
        "--false_alarms",
        type=_rate,
        metavar="RATE",
        help="the largest share of civil posts to flag, such as 0.01 or 1%%",
    )
    target.add_argument(
        "--recall", type=_rate, metavar="RATE", help="the smallest share of toxic posts to flag"
    )
    parser.add_argument("--output", type=Path, metavar="BUNDLE", help="a new or empty folder")
    parser.add_argument(
        "--toxic",
        action="append",
        metavar="NAME",
        help="a class or label that should be flagged; repeatable; by default any label",
    )
    add_detector_flags(parser)
    add_column_flags(parser)
    return parser


def _rate(text: str) -> float:
    try:
        rate = float(text.removesuffix("%")) / (100 if text.endswith("%") else 1)
    except ValueError:
        rate = math.nan
    if not 0 <= rate <= 1:
        raise argparse.ArgumentTypeError(f"give a share from 0 to 1, or such as 5%, not {text!r}")
    return rate


def _civil_and_toxic(options: argparse.Namespace) -> tuple[list[str], list[str]]:
    path = Path(options.labelled).expanduser()
    posts = read_posts(path, Gold.SPANS | Gold.LABELS, file_options(options))
    labels = _toxic_labels(Schema.of(posts), options.toxic)
    texts: dict[bool | None, list[str]] = {False: [], True: [], None: []}
    for post in posts:
        texts[_is_toxic(post, labels)].append(post.text)
    if texts[None]:
        log.warning("%s: left out %d posts that have none of those labels", path, len(texts[None]))
    if not (texts[False] and texts[True]):
        missing = "toxic" if texts[False] else "civil"
        raise InputError(f"{path} has no {missing} posts; a threshold needs posts of both kinds")
    return texts[False], texts[True]


def _toxic_labels(schema: Schema, named: Sequence[str] | None) -> Sequence[str]:
    listing = f"{', '.join(schema.labels) or 'none':.200}"
    if unknown := set(named or ()) - set(schema.labels):
        raise InputError(f"the posts have no label or class {min(unknown)!r}; theirs are {listing}")
    if schema.exclusive and not named:
        raise InputError(f"the posts' classes are {listing}; name each toxic one with --toxic")
    if len(schema.labels) > 1 and not named:
        log.info("A post counts as toxic if it has any of %s; --toxic chooses", listing)
    return named or schema.labels


def _is_toxic(post: Example, labels: Sequence[str]) -> bool | None:
    """By its labels, or else by whether it has a span. None if neither is known."""
    shares = [post.labels[name] for name in labels if name in post.labels]
    if post.exclusive:
        return sum(shares) >= 0.5
    if shares:
        return max(shares) >= 0.5
    return None if post.spans is None else bool(post.spans)


def _choose(tradeoff: Tradeoff, options: argparse.Namespace) -> Point:
    if options.recall is not None:
        point = tradeoff.for_recall(options.recall)
        problem = "too many toxic posts score 0; lower --recall, or check the never list"
    else:
        point = tradeoff.for_false_alarms(options.false_alarms)
        problem = "too many civil posts score 1; raise --false_alarms, or check the always list"
    if point is None:
        raise InputError(f"no threshold reaches that rate: {problem}")
    return point


def _warn_if_few(posts: int, kind: str, error_rate: float | None) -> None:
    needed = max(_FEWEST_POSTS, round(_FEWEST_ERRORS / error_rate) if error_rate else 0)
    if posts < needed:
        log.warning(
            "warning: %s %s posts are too few to trust these rates; label %s or more",
            *(f"{posts:,}", kind, f"{needed:,}"),
        )

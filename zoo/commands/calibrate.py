"""Choose a threshold on your labelled posts, or one for each --flag_on, and write a bundle."""

import argparse
import logging
import math
import shlex
from collections.abc import Mapping, Sequence
from itertools import compress
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from tqdm import tqdm

import zoo
from datamodules.attributes import attribute_named
from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.io.posts import read_posts
from datamodules.io.storage import written_path
from zoo.commands.data_flags import add_column_flags, file_options
from zoo.commands.detector_flags import (
    add_detector_flags,
    add_model_flag,
    decoding_options,
    hardware_options,
)
from zoo.inference.bundles.export import require_room
from zoo.metrics.tradeoff import Point, Tradeoff, sharing_false_alarms
from zoo.reports.tradeoff import describe_tradeoff, percent

log = logging.getLogger(__name__)

_FEWEST_POSTS = 100
_FEWEST_ERRORS = 10  # with fewer, the rate on new posts may well be twice as high
_ANY = ""  # stands for the post's own score, where no attributes are named

Truths = dict[str, list[bool | None]]
"""For each attribute, whether each post should be flagged for it. None where that is unknown."""


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    has_target = options.false_alarms is not None or options.recall is not None
    if options.output:
        if not has_target:
            raise InputError("--output needs a target: --false_alarms RATE or --recall RATE")
        require_room(written_path(options.output.expanduser()))
    path = Path(options.labelled).expanduser()
    posts = read_posts(path, Gold.SPANS | Gold.LABELS, file_options(options))
    detector = zoo.load(options.model, **hardware_options(options), **decoding_options(options))
    if detector.picks_class:
        raise InputError("this model picks the likeliest class, so it has no threshold to choose")
    now = detector.flag_on or {_ANY: detector.threshold}
    truths = _truths(posts, list(now), options)
    civil, toxic = _civil_and_toxic(truths, path)
    scores = _scores(detector, posts)
    tradeoffs = {
        name: Tradeoff(x[civil].tolist(), list(compress(x, truths[name])))
        for name, x in scores.items()
    }

    chosen = _choose(tradeoffs, options) if has_target else {}
    print(f"{civil.sum():,} civil posts and {toxic.sum():,} toxic ones\n")
    _warn_if_few(int(civil.sum()), "civil", options.false_alarms)
    for name, tradeoff in tradeoffs.items():
        named = {"now": tradeoff.at(round(now[name], 6))}
        named |= {"chosen": chosen[name]} if chosen else {}
        wanted = named["now"].recall.total
        heading = f"{name}, which should flag {wanted:,} of them\n\n" if name else ""
        print(heading + describe_tradeoff(tradeoff, named), end="\n\n", flush=True)
        _warn_if_few(wanted, name or "toxic", options.recall and 1 - options.recall)
    if not chosen:
        print("Next: choose a threshold with --false_alarms RATE or --recall RATE")
        return
    thresholds = {name: point.threshold for name, point in chosen.items()}
    flagged = np.any([scores[name] >= x for name, x in thresholds.items()], axis=0)
    flags = (f"--flag_on {x}={y}" if x else f"--threshold {y}" for x, y in thresholds.items())
    print(
        f"{' '.join(flags)} flags {percent(flagged[toxic].mean())} of the toxic posts "
        f"and {percent(flagged[civil].mean())} of the civil ones"
    )
    if options.output:
        flag_on = thresholds if detector.flag_on else None
        detector.with_options(threshold=thresholds.get(_ANY), flag_on=flag_on).save(options.output)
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


def _truths(posts: Sequence[Example], names: Sequence[str], options: argparse.Namespace) -> Truths:
    """An attribute goes by the label of its own name. Without one, it goes by any toxic label."""
    schema = Schema.of(posts)
    label_of = {attribute_named(label) or label: label for label in schema.labels}
    own = {} if options.toxic else {x: label_of.get(attribute_named(x) or x) for x in names}
    truths: Truths = {}
    for name in names:
        if label := own.get(name):
            shares = (post.labels.get(label, 0 if post.exclusive else None) for post in posts)
            truths[name] = [None if share is None else share >= 0.5 for share in shares]
            continue
        if len(names) > 1 and options.recall is not None:
            raise InputError(
                f"no label says which posts are {name}, so it has no recall of its own; "
                "add one of that name, or use --false_alarms"
            )
        labels = _toxic_labels(schema, options.toxic)
        truths[name] = [_is_toxic(post, labels) for post in posts]
    return truths


def _civil_and_toxic(truths: Truths, path: Path) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """A post is civil if none of the attributes should flag it, whatever else it is."""
    by_post = list(zip(*truths.values(), strict=True))
    toxic = np.array([True in x for x in by_post])
    civil = np.array([False in x for x in by_post]) & ~toxic
    if unknown := (~civil & ~toxic).sum():
        log.warning("%s: left out %d posts that have none of those labels", path, unknown)
    lacking = ["civil"] * (not civil.any()) + [x for x in truths if not any(truths[x])]
    if lacking:
        kind = lacking[0] or "toxic"
        raise InputError(f"{path} has no {kind} posts; a threshold needs posts of both kinds")
    return civil, toxic


def _scores(detector: zoo.Detector, posts: Sequence[Example]) -> dict[str, NDArray[np.float32]]:
    """A post with a word from the always list scores 1, and is flagged at any threshold."""
    stream = detector.stream(post.text for post in posts)
    found = list(tqdm(stream, total=len(posts), disable=None, leave=False, delay=1))
    if unread := sum(not x.understood for x in found):
        log.warning("warning: the model does not know the language of %d of the posts", unread)
    by_name = {
        name: [x.attributes[name] if name and x.score < 1 else x.score for x in found]
        for name in detector.flag_on or [_ANY]
    }
    return {name: np.array(scores, np.float32) for name, scores in by_name.items()}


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


def _choose(tradeoffs: Mapping[str, Tradeoff], options: argparse.Namespace) -> dict[str, Point]:
    """Each attribute reaches the recall on its own posts, but they share the false alarms."""
    if options.recall is not None:
        points = {name: x for name, y in tradeoffs.items() if (x := y.for_recall(options.recall))}
        problem = "too many toxic posts score 0; lower --recall, or check the never list"
    else:
        points = sharing_false_alarms(tradeoffs, options.false_alarms) or {}
        problem = "too many civil posts score 1; raise --false_alarms, or check the always list"
    if len(points) < len(tradeoffs):
        raise InputError(f"no threshold reaches that rate: {problem}")
    return points


def _warn_if_few(posts: int, kind: str, error_rate: float | None) -> None:
    needed = max(_FEWEST_POSTS, round(_FEWEST_ERRORS / error_rate) if error_rate else 0)
    if posts < needed:
        log.warning(
            "warning: %s %s posts are too few to trust these rates; label %s or more",
            *(f"{posts:,}", kind, f"{needed:,}"),
        )

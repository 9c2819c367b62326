"""The arithmetic. Each figure is a table's cell, and a dash where it is undefined."""

from collections.abc import Sequence
from itertools import compress

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats

from benchmarks.moderation.answers import Answers, Post
from benchmarks.moderation.sets import Surrounded
from datamodules.examples import Example
from zoo.decoding.decoders import ThresholdDecoder
from zoo.metrics import character_f1, score_labels

UNDEFINED = "–"


def percent(flags: ArrayLike) -> str:
    values = np.asarray(flags)
    return f"{100 * values.mean():.1f}%" if values.size else UNDEFINED


def flagged(model: Answers, posts: Sequence[Post], decoder: ThresholdDecoder | None = None) -> str:
    return percent(model.flags(posts, decoder))


def understood(model: Answers, posts: Sequence[Post]) -> str:
    return percent([x.understood for x in model.predictions(posts)])


def unread(model: Answers, posts: Sequence[Post]) -> str:
    return percent([not x.understood for x in model.predictions(posts)])


def still_flagged(model: Answers, posts: Sequence[Surrounded]) -> str:
    """Of the abuse that is flagged alone, the share that has a span in it inside its post."""
    posts = list(compress(posts, model.flags([post.abuse for post in posts])))
    if not model.detector.marks_words:
        return flagged(model, posts)
    places = (range(post.start, post.start + len(post.abuse.text)) for post in posts)
    pairs = zip(model.offsets(posts), places, strict=True)
    return percent([not offsets.isdisjoint(place) for offsets, place in pairs])


def macro_f1(flags: ArrayLike, posts: Sequence[Example]) -> str:
    gold = [bool(post.offensive) for post in posts]
    return f"{100 * score_labels(np.asarray(flags, dtype=np.bool_).tolist(), gold).f1:.2f}"


def span_f1(
    model: Answers,
    posts: Sequence[Example],
    decoder: ThresholdDecoder | None = None,
    *,
    minus: Sequence[Example] = (),
) -> str:
    """The mean F1. `minus` adds the change from that of those posts."""
    if not model.detector.marks_words:
        return UNDEFINED

    def f1(posts: Sequence[Example]) -> float:
        gold = [x.offsets or frozenset() for x in posts]
        return 100 * float(np.mean(list(map(character_f1, model.offsets(posts, decoder), gold))))

    figure = f1(posts)
    return f"{figure:.2f} ({figure - f1(minus):+.2f})" if minus else f"{figure:.2f}"


def gold_of(posts: Sequence[Example], attribute: str) -> NDArray[np.float64]:
    return np.array([post.labels[attribute] for post in posts], dtype=np.float64)


def auc(model: Answers, posts: Sequence[Example], attribute: str) -> str:
    """A post is positive if its label is 0.5 or more."""
    scores, positive = model.scores(posts, attribute), gold_of(posts, attribute) >= 0.5
    if not (pairs := positive.sum() * (~positive).sum()):
        return UNDEFINED
    wins = stats.mannwhitneyu(scores[positive], scores[~positive], method="asymptotic").statistic
    return model.noting_fallback(f"{wins / pairs:.3f}", attribute)


def rank_correlation(model: Answers, posts: Sequence[Example], attribute: str) -> str:
    scores, gold = model.scores(posts, attribute), gold_of(posts, attribute)
    if min(len(set(scores)), len(set(gold))) < 2:
        return UNDEFINED
    return model.noting_fallback(f"{stats.spearmanr(scores, gold).statistic:.3f}", attribute)


def calibration(
    model: Answers, posts: Sequence[Example], attribute: str, edges: Sequence[float]
) -> list[str]:
    """For each bin that the inner `edges` make: the mean score, the share that has the attribute
    if half of all posts had it, and the count.
    """
    scores, positive = model.scores(posts, attribute), gold_of(posts, attribute) >= 0.5
    bins, weights = np.digitize(scores, edges), 1 / np.bincount(positive)[positive.astype(int)]
    return [
        f"{scores[own].mean():.2f} → {np.average(positive[own], weights=weights[own]):.2f} "
        f"({own.sum():,})"
        if own.any() and positive.any()
        else UNDEFINED
        for own in (bins == index for index in range(len(edges) + 1))
    ]

"""OffensEval's metric, macro-F1: the mean of each class's own F1."""

from collections import Counter
from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import NamedTuple

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE

NOT = "NOT"


class LabelScore(NamedTuple):
    """`f1`, `precision` and `recall` are means over the classes, from 0 to 1.

    `confusion[gold][predicted]` counts posts, where each has one class. A ratio with nothing to
    count is 0.
    """

    f1: float
    precision: float
    recall: float
    accuracy: float
    posts: int
    classes: dict[str, dict[str, float]]
    confusion: dict[str, dict[str, int]]


class Counts(NamedTuple):
    """For one class: how many were rightly found, found at all, and in the gold."""

    hits: int
    found: int
    wanted: int

    def ratios(self) -> dict[str, float]:
        return {
            "f1": 2 * self.hits / max(1, self.found + self.wanted),
            "precision": self.hits / max(1, self.found),
            "recall": self.hits / max(1, self.wanted),
        }


def score_labels(predicted: Sequence[bool], gold: Sequence[bool]) -> LabelScore:
    """Score posts that stand in the same order. True is OFF."""
    if not {*predicted, *gold} <= {True, False}:
        raise InputError("labels must be True for OFF and False for NOT")
    names = (NOT, OFFENSIVE)
    return score_classes([names[int(x)] for x in predicted], [names[int(x)] for x in gold], names)


def score_classes(
    predicted: Sequence[str], gold: Sequence[str], classes: Sequence[str]
) -> LabelScore:
    """The mean is over `classes`. A prediction of any other is wrong."""
    if len(predicted) != len(gold) or not len(gold):
        raise InputError(f"cannot score {len(predicted)} predictions against {len(gold)} posts")
    pairs, found, wanted = (
        Counter(zip(gold, predicted, strict=True)),
        Counter(predicted),
        Counter(gold),
    )
    called = dict.fromkeys([*classes, *found])
    counts = {name: Counts(pairs[name, name], found[name], wanted[name]) for name in classes}
    confusion = {name: {other: pairs[name, other] for other in called} for name in classes}
    right = sum(count.hits for count in counts.values())
    return macro_average(counts, right, len(gold))._replace(confusion=confusion)


def macro_average(counts: Mapping[str, Counts], right: int, posts: int) -> LabelScore:
    """`right` counts the posts whose whole answer is right."""
    classes = {name: count.ratios() | {"posts": count.wanted} for name, count in counts.items()}
    f1, precision, recall = (
        fmean(figures[key] for figures in classes.values()) for key in ("f1", "precision", "recall")
    )
    return LabelScore(f1, precision, recall, right / posts, posts, classes, {})

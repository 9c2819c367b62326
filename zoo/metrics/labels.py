"""OffensEval's metric: the mean of the F1 scores of OFF and of NOT."""

from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from datamodules.errors import InputError
from datamodules.io.labels import LABEL_NAMES


class LabelScore(NamedTuple):
    """`f1`, `precision` and `recall` are means over the two classes, from 0 to 1.

    `confusion[gold][predicted]` counts posts. A ratio with nothing to count is 0.
    """

    f1: float
    precision: float
    recall: float
    accuracy: float
    posts: int
    classes: dict[str, dict[str, float]]
    confusion: dict[str, dict[str, int]]


def score_labels(predicted: Sequence[bool], gold: Sequence[bool]) -> LabelScore:
    """Score posts that stand in the same order. True is OFF."""
    if len(predicted) != len(gold) or not len(gold):
        raise InputError(f"cannot score {len(predicted)} predictions against {len(gold)} posts")
    if not {*predicted, *gold} <= {True, False}:
        raise InputError("labels must be True for OFF and False for NOT")
    pairs = Counter(
        (LABEL_NAMES[int(a)], LABEL_NAMES[int(b)]) for a, b in zip(gold, predicted, strict=True)
    )
    confusion = {a: {b: pairs[a, b] for b in LABEL_NAMES} for a in LABEL_NAMES}
    classes = {}
    for name in LABEL_NAMES:
        hits, wanted = confusion[name][name], sum(confusion[name].values())
        found = sum(row[name] for row in confusion.values())
        classes[name] = {
            "f1": 2 * hits / max(1, found + wanted),
            "precision": hits / max(1, found),
            "recall": hits / max(1, wanted),
            "posts": wanted,
        }
    f1, precision, recall = (
        fmean(figures[key] for figures in classes.values()) for key in ("f1", "precision", "recall")
    )
    accuracy = sum(confusion[name][name] for name in LABEL_NAMES) / len(gold)
    return LabelScore(f1, precision, recall, accuracy, len(gold), classes, confusion)

"""SemEval-2021's metric: F1 on each post's set of character offsets, then the mean over posts."""

from collections.abc import Iterable, Sequence
from statistics import fmean
from typing import NamedTuple

from datamodules.errors import InputError


class SpanScore(NamedTuple):
    """Means over posts, from 0 to 1. So `f1` is not the harmonic mean of the other two."""

    f1: float
    precision: float
    recall: float
    posts: int


def character_f1(predicted: Iterable[int], gold: Iterable[int]) -> float:
    """One post's F1. Empty gold scores 1 for an empty prediction and 0 for any other."""
    return score_post(predicted, gold)[0]


def score_spans(predicted: Sequence[Iterable[int]], gold: Sequence[Iterable[int]]) -> SpanScore:
    """Score posts that stand in the same order."""
    if len(predicted) != len(gold) or not gold:
        raise InputError(f"cannot score {len(predicted)} predictions against {len(gold)} posts")
    f1, precision, recall = map(fmean, zip(*map(score_post, predicted, gold), strict=True))
    return SpanScore(f1, precision, recall, len(gold))


def score_post(predicted: Iterable[int], gold: Iterable[int]) -> tuple[float, float, float]:
    """One post's F1, precision and recall."""
    found, wanted = set(map(int, predicted)), set(map(int, gold))
    if not found or not wanted:
        agreed = float(found == wanted)
        return agreed, agreed, agreed
    shared = len(found & wanted)
    return 2 * shared / (len(found) + len(wanted)), shared / len(found), shared / len(wanted)

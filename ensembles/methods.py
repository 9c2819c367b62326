"""The ways to make one scored post from several models' posts."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

import numpy as np
from numpy.typing import ArrayLike

from datamodules.errors import InputError
from datamodules.scored import ScoredPost, Scores
from datamodules.text.spans import Range, to_offsets, to_ranges
from ensembles.alignment import aligned
from ensembles.calibration import Calibration

T = TypeVar("T", bound=Hashable)

METHODS: dict[str, Callable[[int], int] | None] = {
    "intersection": lambda members: members,
    "union": lambda members: 1,
    "vote": lambda members: members // 2 + 1,
    "mean": None,
}
"""How many of the members must agree on an answer. The mean averages their scores instead."""


def votes_needed(method: str, members: int, k: int | None = None) -> int | None:
    """Count the members that must agree. `k` replaces a majority, and a mean needs no votes."""
    if method not in METHODS:
        raise InputError(f"the method must be one of {', '.join(METHODS)}, not {method!r}")
    if not members:
        raise InputError("an ensemble needs at least one member")
    if k is None:
        rule = METHODS[method]
        return rule(members) if rule else None
    if method != "vote":
        raise InputError("k goes with the method vote")
    if not 1 <= k <= members:
        raise InputError(f"k must lie between 1 and the {members} members, not {k}")
    return k


def mean_post(posts: Sequence[ScoredPost], calibrations: Sequence[Calibration] = ()) -> ScoredPost:
    """The members' mean scores, still to be decoded. Native spans are those of the majority."""
    posts = aligned(posts)
    merged = _merge(posts, mean_scores)
    if calibrations:  # they are fitted to the half-precision scores of a run folder
        merged.scores = mean_scores([x.scores.astype(np.float16) for x in posts], calibrations)
    merged.native_spans = _agreed_spans([x.native_spans for x in posts], len(posts) // 2 + 1)
    return merged


def voted_post(posts: Sequence[ScoredPost], k: int) -> ScoredPost:
    """The characters and labels that `k` members flag. Each score is the k-th highest of theirs."""
    return replace(
        _merge(aligned(posts), lambda scores: np.sort(scores, axis=0)[-k]),
        spans=_agreed_spans([post.spans for post in posts], k),
        native_spans=_agreed_spans([post.native_spans for post in posts], k),
        labels=agreed([post.labels for post in posts], k),
    )


def mean_scores(scores: Sequence[ArrayLike], calibrations: Sequence[Calibration] = ()) -> Scores:
    if calibrations:
        scores = [calibrate(x) for calibrate, x in zip(calibrations, scores, strict=True)]
    return np.asarray(np.mean(scores, axis=0), dtype=np.float32)  # type: ignore[arg-type]


def agreed(answers: Iterable[Iterable[T]], k: int) -> frozenset[T]:
    """What at least `k` of the answers hold."""
    votes = Counter(item for answer in answers for item in set(answer))
    return frozenset(item for item, count in votes.items() if count >= k)


def _agreed_spans(members: Sequence[Sequence[Range]], k: int) -> list[Range]:
    return to_ranges(agreed(map(to_offsets, members), k))


def _merge(posts: Sequence[ScoredPost], combine: Callable[[list[Any]], Scores]) -> ScoredPost:
    """A kind or label comes from the members that know it."""
    first = posts[0]
    kinds = dict.fromkeys(kind for post in posts for kind in post.kind_scores)
    labels = dict.fromkeys(name for post in posts for name in post.label_scores)
    kind_scores = {x: [p.kind_scores[x] for p in posts if x in p.kind_scores] for x in kinds}
    label_scores = {x: [p.label_scores[x] for p in posts if x in p.label_scores] for x in labels}
    return ScoredPost(
        first.example,
        first.words,
        combine([post.scores for post in posts]),
        {kind: mean_scores(scores) for kind, scores in kind_scores.items()},
        {
            name: float((combine if len(scores) == len(posts) else mean_scores)(scores))
            for name, scores in label_scores.items()
        },
    )

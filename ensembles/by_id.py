"""The same methods for anyone's predictions, as plain dictionaries by post id."""

from collections.abc import Collection, Iterable, Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from datamodules.errors import InputError
from datamodules.io.span_predictions import require_same_ids
from datamodules.scored import Scores
from ensembles.calibration import Calibration
from ensembles.methods import agreed, mean_scores, votes_needed

Offsets = Mapping[str, Iterable[int]]


def vote(members: Sequence[Offsets], k: int | None = None) -> dict[str, frozenset[int]]:
    """The offsets that at least `k` members flag. By default, more than half of them."""
    needed = votes_needed("vote", len(members), k)
    assert needed is not None
    return {post: agreed((x[post] for x in members), needed) for post in _shared_ids(members)}


def intersection(members: Sequence[Offsets]) -> dict[str, frozenset[int]]:
    """The offsets that every member flags."""
    return vote(members, len(members))


def union(members: Sequence[Offsets]) -> dict[str, frozenset[int]]:
    """The offsets that any member flags."""
    return vote(members, 1)


def mean(
    members: Sequence[Mapping[str, ArrayLike]], calibrations: Sequence[Calibration]
) -> dict[str, Scores]:
    """Each word's mean calibrated score. A member maps each post's id to its words' scores."""
    if not members or len(members) != len(calibrations):
        raise InputError("the mean needs at least one member, and a calibration for each")
    means = {}
    for post in _shared_ids(members):
        scores = [member[post] for member in members]
        if len(set(map(np.shape, scores))) > 1:
            raise InputError(f"the members score different numbers of words in post {post!r}")
        means[post] = mean_scores(scores, calibrations)
    return means


def _shared_ids(members: Sequence[Collection[str]]) -> Collection[str]:
    for number, member in enumerate(members[1:], 2):
        require_same_ids(members[0], member, f"member {number}")
    return members[0]

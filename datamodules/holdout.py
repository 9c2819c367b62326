"""Seeded ways to hold parts of a training set out."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence, Set
from typing import NamedTuple

from datamodules.examples import Example
from datamodules.history import History, copy_key

Draw = Callable[[list[Example]], list[Example]]
"""Picks the posts to hold out."""


class Parts(NamedTuple):
    """A training set, divided. `val` is a fold or a share of it."""

    train: list[Example]
    val: list[Example]
    test: list[Example]


def divide(
    posts: Sequence[Example],
    draw_val: Draw | None,
    draw_test: Draw | None,
    history: History,
    key: Callable[[Example], Hashable] = copy_key,
) -> Parts:
    """Posts with one `key` stay together, and only those that are new to the `history` are drawn.

    So what was learned stays in train, and what was held out before is held out again.
    """
    if not draw_val and not draw_test:
        return Parts(list(posts), [], [])
    keys = list(map(key, posts))
    distinct = dict(zip(keys, posts, strict=True))
    test: Set[Hashable] = history.tested - history.learned if draw_test else set()
    val: Set[Hashable] = history.validated - history.learned - test if draw_val else set()

    def drawn(draw: Draw | None) -> set[Hashable]:
        placed = history.learned | val | test
        new = [post for known_as, post in distinct.items() if known_as not in placed]
        return set(map(key, draw(new))) if draw else set()

    test |= drawn(draw_test)
    val |= drawn(draw_val)
    parts = Parts([], [], [])
    for known_as, post in zip(keys, posts, strict=True):
        held_out = parts.test if known_as in test else parts.val
        (held_out if known_as in test or known_as in val else parts.train).append(post)
    return parts


def draw_share(posts: list[Example], share: float, seed: int) -> list[Example]:
    """That share of each stratum, but at least one of its posts and never all."""
    held: list[Example] = []
    for stratum in _strata(posts):
        count = min(len(stratum) - 1, max(1, round(share * len(stratum))))
        held += random.Random(seed).sample(stratum, count)
    return held


def draw_fold(posts: list[Example], fold: int, folds: int, seed: int) -> list[Example]:
    """One fold of a stratified partition. Folds count from 1."""
    generator = random.Random(seed)
    shuffled = [x for stratum in _strata(posts) for x in generator.sample(stratum, len(stratum))]
    return shuffled[fold - 1 :: folds] if len(shuffled) >= folds else []


def draw_evenly(shuffled: list[Example], share: float) -> list[Example]:
    """Exactly that share of posts that are in random order, with offensive ones in proportion."""
    count = min(len(shuffled) - 1, max(1, round(share * len(shuffled))))
    ordered = sorted(shuffled, key=lambda post: bool(post.offensive))
    return [ordered[(2 * n + 1) * len(shuffled) // (2 * count)] for n in range(count)]


def _strata(posts: Sequence[Example]) -> list[list[Example]]:
    strata: dict[str | bool, list[Example]] = defaultdict(list)
    for post in posts:
        strata[_stratum(post)].append(post)
    return list(strata.values())


def _stratum(example: Example) -> str | bool:
    """A post's class, or else whether anything about it is toxic."""
    if example.exclusive and example.labels:
        return max(example.labels, key=example.labels.__getitem__)
    return bool(example.spans) or any(value >= 0.5 for value in example.labels.values())

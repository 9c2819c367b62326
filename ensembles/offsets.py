"""Ensembles over character offsets. A member maps each post's id to its offsets."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence

from datamodules.errors import InputError
from datamodules.io.predictions import require_same_ids

Member = Mapping[str, Iterable[int]]
Combined = dict[str, frozenset[int]]


def vote(members: Sequence[Member], k: int | None = None) -> Combined:
    """The offsets that at least `k` members flag. By default, more than half of them."""
    if not members:
        raise InputError("an ensemble needs at least one member")
    needed = len(members) // 2 + 1 if k is None else k
    if not 1 <= needed <= len(members):
        raise InputError(f"k must lie between 1 and the {len(members)} members, not {k}")
    for number, member in enumerate(members[1:], 2):
        require_same_ids(members[0], member, f"member {number}")
    combined = {}
    for post in members[0]:
        votes = Counter(offset for member in members for offset in set(member[post]))
        combined[post] = frozenset(offset for offset, count in votes.items() if count >= needed)
    return combined


def intersection(members: Sequence[Member]) -> Combined:
    """The offsets that every member flags."""
    return vote(members, len(members))


def union(members: Sequence[Member]) -> Combined:
    """The offsets that any member flags."""
    return vote(members, 1)

"""What each threshold catches, and how many false alarms it raises."""

import math
from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import count
from typing import NamedTuple

import numpy as np

_Z = 1.96  # for 95%


class Share(NamedTuple):
    hits: int
    total: int

    @property
    def value(self) -> float:
        return self.hits / self.total

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval, which stays sound near 0 and 1."""
        centre = self.hits + _Z**2 / 2
        spread = _Z * math.sqrt(self.hits * (1 - self.value) + _Z**2 / 4)
        weight = self.total + _Z**2
        return max(0, (centre - spread) / weight), min(1, (centre + spread) / weight)


class Point(NamedTuple):
    """The shares of civil and of toxic posts that reach a threshold."""

    threshold: float
    false_alarms: Share
    recall: Share


class Tradeoff:
    """From the scores of civil and of toxic posts, of which there must be some each."""

    def __init__(self, civil: Sequence[float], toxic: Sequence[float]) -> None:
        self._civil, self._toxic = (np.sort(np.array(x, np.float32)) for x in (civil, toxic))
        self.civil = np.array(civil, np.float32)
        self._all = np.union1d(self._civil, self._toxic)

    def at(self, threshold: float) -> Point:
        civil, toxic = (
            Share(int((scores >= np.float32(threshold)).sum()), len(scores))
            for scores in (self._civil, self._toxic)
        )
        return Point(threshold, civil, toxic)

    def for_false_alarms(self, rate: float) -> Point | None:
        """The most recall within that rate. None if even a threshold of 1 exceeds it."""
        allowed = min(math.floor(round(rate * len(self._civil), 6)), len(self._civil) - 1)
        highest_passed = float(self._civil[-allowed - 1])
        if highest_passed >= 1:
            return None
        lowest_flagged = float(self._all[self._all > highest_passed].min(initial=1))
        return self.at(_round_number_between(highest_passed, lowest_flagged))

    def for_recall(self, rate: float) -> Point | None:
        """The fewest false alarms at that recall. None if it takes posts that score 0."""
        needed = max(1, math.ceil(round(rate * len(self._toxic), 6)))
        lowest_flagged = float(self._toxic[-needed])
        if lowest_flagged <= 0:
            return None
        highest_passed = float(self._all[self._all < lowest_flagged].max(initial=0))
        return self.at(_round_number_between(highest_passed, lowest_flagged))


def sharing_false_alarms(tradeoffs: Mapping[str, Tradeoff], rate: float) -> dict[str, Point] | None:
    """A point for each score of the same civil posts, so that together they keep to the rate.

    Each is allowed as many false alarms as the others. None if no thresholds do it.
    """
    posts = len(next(iter(tradeoffs.values())).civil)
    allowed = math.floor(round(rate * posts, 6))

    def points(each: int) -> dict[str, Point]:
        return {name: x.for_false_alarms(each / posts) or x.at(1) for name, x in tradeoffs.items()}

    def is_over(each: int) -> bool:
        flags = [tradeoffs[x].civil >= np.float32(y.threshold) for x, y in points(each).items()]
        return bool(np.any(flags, axis=0).sum() > allowed)

    first_over = bisect_left(range(allowed + 1), True, key=is_over)
    return points(first_over - 1) if first_over else None


def _round_number_between(low: float, high: float) -> float:
    """In the middle half of the gap, so that rounding in a model moves no post across it."""
    middle = (low + high) / 2
    rounded = (round(middle, digits) for digits in count(1))
    chosen = next(x for x in rounded if abs(x - middle) <= (high - low) / 4)
    return chosen if np.float32(chosen) > np.float32(low) else high

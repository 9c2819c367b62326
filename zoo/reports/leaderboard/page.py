"""Boards as one HTML page, and the geometry of its two plots."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.columns import LEGEND, columns_for, percent
from zoo.reports.leaderboard.formats import REFERENCES
from zoo.reports.pages import render


@dataclass
class Axis:
    """Maps the values from its first tick to its last onto pixels."""

    ticks: list[tuple[float, str]]
    start: float
    end: float
    logarithmic: bool = False

    def __call__(self, value: float) -> float:
        values = value, self.ticks[0][0], self.ticks[-1][0]
        value, low, high = map(math.log10, values) if self.logarithmic else values
        return round(self.start + (self.end - self.start) * (value - low) / (high - low), 1)


def score_axis(scores: Sequence[float | None], start: float, end: float) -> Axis:
    points = [100 * score for score in scores if score is not None]
    step = next(x for x in (1, 2, 5, 10, 20) if max(points) - min(points) <= 7 * x)
    first, last = math.floor(min(points) / step), math.ceil(max(points) / step)
    steps = range(first - (first == last), last + 1)
    return Axis([(n * step / 100, str(n * step)) for n in steps], start, end)


def speed_axis(speeds: Sequence[float], start: float, end: float) -> Axis:
    powers = range(math.floor(math.log10(min(speeds))), math.floor(math.log10(max(speeds))) + 2)
    return Axis([(10.0**n, f"{10**n:,}") for n in powers], start, end, logarithmic=True)


def as_html(boards: Sequence[Board]) -> str:
    return render(
        "leaderboard.html",
        boards=boards,
        legend=LEGEND,
        references_title=REFERENCES,
        columns_for=columns_for,
        percent=percent,
        score_axis=score_axis,
        speed_axis=speed_axis,
    )

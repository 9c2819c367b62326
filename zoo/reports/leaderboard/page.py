"""Boards as one HTML page, with the geometry of its plots and the pairs that a reader can pick."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.columns import format_speed
from zoo.reports.leaderboard.estimates import paired_difference
from zoo.reports.leaderboard.formats import shown_speeds
from zoo.reports.leaderboard.rows import Row
from zoo.reports.leaderboard.views import Table, View, detail_tables, legend, make_table
from zoo.reports.pages import render


@dataclass
class Axis:
    """Its `ticks` are F1s in percent. It maps a score onto a percentage of its own length."""

    ticks: range

    def __call__(self, score: float) -> float:
        first, last = self.ticks[0], self.ticks[-1]
        return round(100 * (100 * score - first) / (last - first), 1)


@dataclass
class Section:
    """A board on the page. Its `details` are folded away. A board that --top has cut has none."""

    table: Table
    details: list[Table]

    @property
    def axis(self) -> Axis | None:
        """For the runs' intervals. The baseline lies far below, and would squeeze them."""
        runs = [row for row in self.table.rows if row.rank]
        ends = [100 * x for row in runs for x in (row.f1_low, row.f1_high) if x is not None]
        if not ends:
            return None
        step = next(x for x in (1, 2, 5, 10, 20, 25) if max(ends) - min(ends) <= 4 * x)
        first, last = math.floor(min(ends) / step), math.ceil(max(ends) / step)
        return Axis(range((first - (first == last)) * step, last * step + 1, step))

    @property
    def comparable(self) -> list[Row]:
        return [row for row in (self.details or [self.table])[0].rows if row._samples]

    def pairs(self) -> dict[str, list[float]]:
        """By the places of two comparable rows: their difference, its interval, and p."""
        return {
            f"{first},{second}": [round(x, 6) for x in paired_difference(one, other) or ()]
            for (first, one), (second, other) in combinations(enumerate(self.comparable), 2)
        }


def as_html(boards: Sequence[Board], view: View) -> str:
    sections = [
        Section(make_table(board, view), [] if view.top else detail_tables(board, view))
        for board in boards
    ]
    tables = [section.table for section in sections]
    return render(
        "leaderboard.html",
        sections=sections,
        tables=tables,
        legend=legend,
        speeds=shown_speeds(tables),
        format_speed=format_speed,
    )

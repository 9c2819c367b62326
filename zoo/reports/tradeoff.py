"""A trade-off between recall and false alarms, as a table and a drawing for a terminal."""

from collections.abc import Mapping

from zoo.metrics.tradeoff import Point, Share, Tradeoff
from zoo.reports.tables import aligned

_RATES = (0.001, 0.005, 0.01, 0.02, 0.05, 0.1, 0.2)
_BAR_WIDTH = 40


def describe_tradeoff(tradeoff: Tradeoff, named: Mapping[str, Point]) -> str:
    """The `named` thresholds, among those for some usual rates of false alarms."""
    usual = filter(None, map(tradeoff.for_false_alarms, _RATES))
    notes: dict[Point, list[str]] = {point: [] for point in usual}
    for name, point in named.items():
        notes.setdefault(point, []).append(name)
    points = sorted(notes, reverse=True)
    rows = [["Threshold", "False alarms", "95% interval", "Recall", "95% interval", ""]]
    rows += [
        [str(x.threshold), *_cells(x.false_alarms), *_cells(x.recall), ", ".join(notes[x])]
        for x in points
    ]
    bars = [["False alarms", "Recall from 0 to 100%; its interval is shaded", ""]]
    bars += [[percent(x.false_alarms.value), _bar(x.recall), ", ".join(notes[x])] for x in points]
    return f"{aligned(rows, [True] * 5 + [False])}\n\n{aligned(bars, [True, False, False])}"


def percent(share: float) -> str:
    return f"{100 * share:.1f}%"


def _cells(share: Share) -> list[str]:
    return [percent(share.value), " to ".join(map(percent, share.interval))]


def _bar(share: Share) -> str:
    low, high = (round(_BAR_WIDTH * end) for end in share.interval)
    return ("█" * low + "░" * (high - low)).ljust(_BAR_WIDTH, "·")

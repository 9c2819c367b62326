"""What several annotators of one post come to."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from datamodules.examples import GoldSpan, GoldSpans
from datamodules.text.spans import to_offsets, to_ranges


def majority_spans(votes: Sequence[GoldSpans]) -> GoldSpans:
    """The characters that more than half of the annotators marked, as spans.

    Each span has the kind that its characters were given most often.
    """
    marks = Counter(offset for vote in votes for offset in to_offsets(span[:2] for span in vote))
    ranges = to_ranges(offset for offset, count in marks.items() if 2 * count > len(votes))
    range_at = {offset: found for found in ranges for offset in range(*found)}
    kinds: dict[tuple[int, int] | None, Counter[str]] = defaultdict(Counter)
    for vote in votes:
        for start, end, kind in vote:
            if kind is not None:
                for offset in range(start, end):
                    kinds[range_at.get(offset)][kind] += 1
    return tuple(GoldSpan(*found, _commonest(kinds[found])) for found in ranges)


def _commonest(kinds: Counter[str]) -> str | None:
    """A tie goes by the alphabet, so that the order of the annotators does not matter."""
    return max(sorted(kinds), key=kinds.__getitem__, default=None)

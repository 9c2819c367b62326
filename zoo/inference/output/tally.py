"""Counting predictions by what was found in them."""

from collections import Counter
from dataclasses import dataclass, field

from datamodules.examples import OFFENSIVE
from zoo.inference.prediction import Prediction
from zoo.metrics.macro_f1 import NOT


def findings(prediction: Prediction) -> list[str]:
    """What to count and list a post under: the attributes that flag it, or else its class.

    A tagger without attributes gives the kinds of its spans.
    """
    if prediction.flagged_by or (prediction.attributes and prediction.label is None):
        return list(prediction.flagged_by)
    if prediction.label not in (None, OFFENSIVE, NOT):
        return [str(prediction.label)]
    return list(dict.fromkeys(span.kind for span in prediction.spans if span.kind))


@dataclass
class Tally:
    posts: int = 0
    flagged: int = 0
    unread: int = 0
    found: Counter[str] = field(default_factory=Counter)

    def add(self, prediction: Prediction) -> None:
        self.posts += 1
        self.flagged += prediction.flagged
        self.unread += not prediction.understood
        if found := findings(prediction):
            self.found.update(found)

    def summary(self, with_flagged: bool) -> str:
        """As in "500 posts, 40 flagged, 12 unread; insult 31, threat 2"."""
        total = f"{self.posts:,} post{'s' * (self.posts != 1)}"
        total += f", {self.flagged:,} flagged" if with_flagged else ""
        total += f", {self.unread:,} unread" if self.unread else ""
        found = ", ".join(f"{name} {count:,}" for name, count in self.found.most_common())
        return f"{total}; {found}" if found else total

"""Counting predictions by what was found in them."""

from collections import Counter
from dataclasses import dataclass, field

from datamodules.examples import OFFENSIVE
from zoo.inference.prediction import Prediction
from zoo.metrics.macro_f1 import NOT

_APPLIES = 0.5


def findings(prediction: Prediction) -> list[str]:
    """A post's class, or else its attributes that reach 0.5 and the kinds of its spans."""
    if prediction.label not in (None, OFFENSIVE, NOT):
        return [str(prediction.label)]
    attributes = [name for name, score in prediction.attributes.items() if score >= _APPLIES]
    return list(dict.fromkeys([*attributes, *(x.kind for x in prediction.spans if x.kind)]))


@dataclass
class Tally:
    posts: int = 0
    flagged: int = 0
    found: Counter[str] = field(default_factory=Counter)

    def add(self, prediction: Prediction) -> None:
        self.posts += 1
        self.flagged += prediction.flagged
        if prediction.attributes or prediction.spans:
            self.found.update(findings(prediction))

    def summary(self, with_flagged: bool) -> str:
        """As in "500 posts, 40 flagged; insult 31, threat 2"."""
        total = f"{self.posts:,} post{'s' * (self.posts != 1)}"
        total += f", {self.flagged:,} flagged" if with_flagged else ""
        found = ", ".join(f"{name} {count:,}" for name, count in self.found.most_common())
        return f"{total}; {found}" if found else total

"""Whether a post is offensive: OffensEval's level A."""

from collections.abc import Sequence
from dataclasses import dataclass

from datamodules.examples import OFFENSIVE
from datamodules.scored import ScoredPost
from zoo.metrics.macro_f1 import NOT
from zoo.tasks.base import Answer
from zoo.tasks.classes import Classes
from zoo.tasks.labels import Labels

_OFF, _NOT = frozenset([OFFENSIVE]), frozenset[str]()
_SPELLINGS = {"off": _OFF, "1": _OFF, "true": _OFF, "not": _NOT, "0": _NOT, "false": _NOT}


@dataclass(frozen=True)
class Offensive(Classes):
    """Learned and decoded as the one label OFF, and scored as the two classes OFF and NOT."""

    decode = Labels.decode
    gold_answer = Labels.gold_answer

    def attributes_of(self, post: ScoredPost) -> dict[str, float]:
        return {}  # the post's score says it all

    def parse(self, cell: str) -> Answer:
        if (answer := _SPELLINGS.get(cell.lower().removesuffix(".0"))) is None:
            raise ValueError(f"unknown label {cell[:40]!r}; use OFF and NOT, or 1 and 0")
        return answer

    def scored_classes(self, wanted: Sequence[str]) -> Sequence[str]:
        return [NOT, OFFENSIVE]

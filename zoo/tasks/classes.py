"""Several classes, of which a post has exactly one."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from datamodules.examples import Example
from datamodules.scored import ScoredPost
from zoo.decoding.decoders import ThresholdDecoder
from zoo.metrics.macro_f1 import score_classes
from zoo.tasks.base import Answer, Figures
from zoo.tasks.labels import Labels, Table


@dataclass(frozen=True)
class Classes(Labels):
    """The highest score wins. Scored by macro-F1 over the classes of the gold."""

    def decode(self, post: ScoredPost, decoder: ThresholdDecoder) -> None:
        post.labels = frozenset([max(post.label_scores, key=post.label_scores.__getitem__)])

    def gold_answer(self, example: Example) -> Answer:
        return frozenset([max(sorted(example.labels), key=example.labels.__getitem__)])

    def parse(self, cell: str) -> Answer:
        if not cell:
            raise ValueError("the class is empty")
        if "|" in cell and cell not in self.schema.labels:
            raise ValueError(
                f"{cell[:40]!r} lists several labels, and the gold has one class a post"
            )
        return frozenset([cell])

    def score(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Figures:
        found, wanted = self._spelt(answers, gold)
        return score_classes(found, wanted, self.scored_classes(wanted))._asdict()

    def trivial_baseline(self, gold: Sequence[Example]) -> tuple[str, Answer]:
        """The commonest class of the gold. Of equally common ones, the first by name."""
        counts = Counter(map(self.gold_answer, gold))
        commonest = max(sorted(counts, key=self.spell), key=counts.__getitem__)
        return f"always {self.spell(commonest)}", commonest

    def scored_classes(self, wanted: Sequence[str]) -> Sequence[str]:
        return sorted(set(wanted))

    def _tables(
        self, answers: Sequence[Answer], gold: Sequence[Example]
    ) -> tuple[Sequence[str], Table, Table]:
        found, wanted = self._spelt(answers, gold)
        names = self.scored_classes(wanted)
        return names, np.array(found)[:, None] == names, np.array(wanted)[:, None] == names

    def _spelt(
        self, answers: Sequence[Answer], gold: Sequence[Example]
    ) -> tuple[list[str], list[str]]:
        return list(map(self.spell, answers)), [self.spell(self.gold_answer(e)) for e in gold]

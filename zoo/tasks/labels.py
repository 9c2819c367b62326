"""Several labels, of which a post may have any number. The other label tasks build on it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.io.label_predictions import format_labels, read_labels
from datamodules.scored import ScoredPost
from zoo.decoding.decoders import ThresholdDecoder
from zoo.features.channels import Arrays
from zoo.metrics.bootstrap import Floats
from zoo.metrics.macro_f1 import NOT, Counts, macro_average
from zoo.tasks.base import Answer, Figures, Task, file_tag

Table = NDArray[np.bool_]
"""[posts, classes]"""


@dataclass(frozen=True)
class Labels(Task):
    """Scored by the mean of the labels' F1s. A file lists a post's labels as `a|b`, or says NOT."""

    name = "labels"
    gold = Gold.LABELS
    marks_words = False

    def is_known(self, example: Example) -> bool:
        return bool(example.labels)

    def post_targets(self, example: Example) -> Arrays:
        """`label_values` [L] from 0 to 1, and for each whether it is in `labels_known`."""
        names = self.schema.labels
        return {
            "label_values": np.array([example.labels.get(x, 0) for x in names], dtype=np.float32),
            "labels_known": np.array([example.exclusive or x in example.labels for x in names]),
        }

    def decode(self, post: ScoredPost, decoder: ThresholdDecoder) -> None:
        post.labels = frozenset(x for x, p in post.label_scores.items() if p >= decoder.threshold)

    def label_of(self, post: ScoredPost) -> str:
        return self.spell(post.labels)

    def require_fitting_gold(self, examples: Sequence[Example]) -> None:
        theirs = Schema.of(examples).labels
        if theirs and set(theirs).isdisjoint(self.schema.labels):
            raise InputError(
                f"the model knows {', '.join(self.schema.labels)}, and the posts are labelled "
                f"{', '.join(theirs):.200}; score it on posts that use its labels"
            )

    def files(self, split: str) -> dict[str, str]:
        return {"native": f"labels-{file_tag(split)}.csv"}

    def answers(self, post: ScoredPost) -> dict[str, Answer]:
        return {"native": post.labels}

    def gold_answer(self, example: Example) -> Answer:
        return frozenset(name for name, value in example.labels.items() if value >= 0.5)

    def spell(self, answer: Answer) -> str:
        """As a predictions file has it."""
        return "|".join(sorted(answer)) or NOT

    def parse(self, cell: str) -> Answer:
        if not cell:
            raise ValueError("the label is empty")
        return frozenset(name.strip() for name in cell.split("|")) - {NOT}

    def format_answers(self, answers: Mapping[str, Answer]) -> str:
        return format_labels({post: self.spell(answer) for post, answer in answers.items()})

    def read_answers(self, path: Path) -> dict[str, Answer]:
        return read_labels(path, self.parse)

    def read_ids(self, path: Path) -> Collection[str]:
        return read_labels(path, str)

    def score(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Figures:
        names, found, wanted = self._tables(answers, gold)
        totals = zip(*(x.sum(0).tolist() for x in (found & wanted, found, wanted)), strict=True)
        counts = dict(zip(names, map(Counts._make, totals), strict=True))
        return macro_average(counts, int((found == wanted).all(1).sum()), len(gold))._asdict()

    def outcomes(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Floats:
        """Each class's hits, then each one's errors."""
        _, found, wanted = self._tables(answers, gold)
        return np.hstack([found & wanted, found ^ wanted]).astype(np.float64)

    def f1_of_totals(self, totals: Floats) -> Floats:
        hits, errors = np.split(totals, 2, axis=-2)
        macro: Floats = (2 * hits / np.maximum(2 * hits + errors, 1)).mean(-2)
        return macro

    def _tables(
        self, answers: Sequence[Answer], gold: Sequence[Example]
    ) -> tuple[Sequence[str], Table, Table]:
        """The labels that the gold gives, and which were found and wanted. Unknown is neither.

        A label that no post has could only ever score 0, so it is left out.
        """
        given = frozenset().union(*map(self.gold_answer, gold))
        names = [name for name in Schema.of(gold).labels if name in given or not given]
        pairs = list(zip(answers, gold, strict=True))
        found = [[x in answer and x in e.labels for x in names] for answer, e in pairs]
        wanted = [[x in answer for x in names] for answer in map(self.gold_answer, gold)]
        return names, np.array(found), np.array(wanted)

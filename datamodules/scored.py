"""The scored post: the one form in which any model's answer travels."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

import numpy as np
from numpy.typing import NDArray

from datamodules.examples import OFFENSIVE, Example
from datamodules.text.spans import Range

Scores = NDArray[np.float32]
NO_SCORES: Scores = np.zeros(0, dtype=np.float32)
_START, _END = itemgetter(0), itemgetter(1)


class Ranges(Sequence[Range]):
    """Ranges that are paired only on demand, since few of a post's words are ever looked at."""

    def __init__(self, starts: list[int], ends: list[int]) -> None:
        self.starts, self.ends = starts, ends

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, slice):
            return Ranges(self.starts[index], self.ends[index])
        return self.starts[index], self.ends[index]

    def __iter__(self) -> Iterator[Range]:
        return zip(self.starts, self.ends, strict=True)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return repr(list(self))


@dataclass(slots=True, eq=False)
class ScoredPost:
    """What a model says about a post. A classifier's has no words, and a tagger's no labels.

    A network fills in the scores, all from 0 to 1. A task then decodes them into the answers.

    Attributes:
        words: Where each word stands in the text.
        scores: How toxic each word is.
        kind_scores: For each kind of span, how likely each word is of that kind if it is toxic.
        label_scores: A score for each label or class.
        tags: Each word's `Tag`, as the model's paper decodes it. None where there are none.
        spans: The answer of the tuned decoder, whose settings were chosen on validation.
        native_spans: The answer of the tags.
        labels: The labels that apply, or the post's one class.
    """

    example: Example
    words: Sequence[Range] = ()
    scores: Scores = field(default_factory=lambda: NO_SCORES)
    kind_scores: Mapping[str, Scores] = field(default_factory=dict)
    label_scores: Mapping[str, float] = field(default_factory=dict)
    tags: NDArray[np.int64] | None = None

    spans: list[Range] = field(default_factory=list)
    native_spans: list[Range] = field(default_factory=list)
    labels: frozenset[str] = frozenset()

    @property
    def score(self) -> float:
        """That of the highest word, or without words that of the highest label."""
        return max(self.scores.tolist() or self.label_scores.values(), default=0.0)

    @property
    def offensive(self) -> bool:
        """Whether it is labelled OFF, or has a span."""
        return OFFENSIVE in self.labels or bool(self.spans)

    def words_in(self, span: Range) -> slice:
        """The words that a span touches."""
        if isinstance(words := self.words, Ranges):
            return slice(bisect_right(words.ends, span[0]), bisect_left(words.starts, span[1]))
        first = bisect_right(words, span[0], key=_END)
        return slice(first, bisect_left(words, span[1], key=_START))

    def kind_of(self, span: Range) -> str | None:
        """The likeliest kind, in which the span's more toxic words count more."""
        if not (kinds := self.kind_scores):
            return None
        words = self.words_in(span)
        weigh = self.scores[words].dot
        return max(kinds, key=lambda kind: weigh(kinds[kind][words]))

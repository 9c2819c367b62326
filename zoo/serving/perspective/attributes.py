"""A detector's predictions as Perspective's attributes and scores."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from datamodules.attributes import TOXICITY
from zoo.inference.detector import Detector
from zoo.inference.prediction import Prediction, Span

_TOXICITY = TOXICITY.upper()
_VERSION = re.compile(r"@[0-9]{1,9}\Z")


def unversioned(name: str) -> str:
    """There is one model, so TOXICITY@6 is TOXICITY."""
    return _VERSION.sub("", name)


@dataclass(frozen=True)
class Attribute:
    """Where an attribute's scores come from.

    Attributes:
        label: Its name in `Prediction.attributes`. None stands for the post's own score.
        marks_words: Whether the detector knows which words it is about.
        kind: The kind of its spans. None stands for all of them.
    """

    label: str | None
    marks_words: bool
    kind: str | None = None

    @classmethod
    def all_of(cls, detector: Detector) -> dict[str, Self]:
        """By Perspective's names, which are ours in upper case."""
        labels: dict[str, str | None] = {} if detector.picks_class else {_TOXICITY: None}
        labels |= {name.upper(): name for name in detector.attributes}
        kinds = {kind.upper(): kind for kind in detector.kinds}
        return {
            name: cls(label, detector.marks_words)
            if name == _TOXICITY
            else cls(label, name in kinds, kinds.get(name))
            for name, label in labels.items()
        }

    def score(self, prediction: Prediction) -> float:
        return prediction.score if self.label is None else prediction.attributes[self.label]

    def spans(self, prediction: Prediction) -> list[Span]:
        """Its flagged words, or the whole comment if the detector cannot tell which they are."""
        if not self.marks_words:
            return [Span(0, len(prediction.text), prediction.text, self.score(prediction))]
        if self.kind is None:
            return list(prediction.spans)
        most = self.score(prediction)  # a word's own score is its toxicity
        return [
            replace(x, score=min(x.score, most)) for x in prediction.spans if x.kind == self.kind
        ]


def attribute_scores(
    wanted: Mapping[str, tuple[Attribute, float]], with_spans: bool, prediction: Prediction
) -> dict[str, Any]:
    """For attributes by the names that a client used, each with the least score that it wants."""
    scores: dict[str, Any] = {}
    for name, (attribute, least) in wanted.items():
        if (score := attribute.score(prediction)) >= least:
            scores[name] = {"summaryScore": _probability(score)}
            if with_spans:
                spans = [span for span in attribute.spans(prediction) if span.score >= least]
                scores[name]["spanScores"] = list(_span_scores(prediction.text, spans))
    return scores


def _span_scores(text: str, spans: list[Span]) -> Iterator[dict[str, Any]]:
    position = end = 0
    for span in spans:
        begin = end + _utf16_units(text[position : span.start])
        position, end = span.end, begin + _utf16_units(span.text)
        yield {"begin": begin, "end": end, "score": _probability(span.score)}


def _utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _probability(value: float) -> dict[str, Any]:
    return {"value": value, "type": "PROBABILITY"}

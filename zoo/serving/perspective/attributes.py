"""A detector's predictions as Perspective's attributes and scores."""

import re
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from datamodules.attributes import TOXICITY
from zoo.inference.detector import Detector
from zoo.inference.prediction import Prediction, Span

_TOXICITY = TOXICITY.upper()
_VERSION = re.compile(r"@[0-9]{1,9}\Z")


def plain_name(requested: str, known: Container[str]) -> str | None:
    """The known attribute that a client means: TOXICITY for TOXICITY@6 or TOXICITY_EXPERIMENTAL."""
    name = _VERSION.sub("", requested)
    return next((x for x in (name, name.removesuffix("_EXPERIMENTAL")) if x in known), None)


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

    def words(self, prediction: Prediction) -> list[Span]:
        """Its flagged words, if the detector can tell which they are."""
        if not self.marks_words:
            return []
        if self.kind is None:
            return list(prediction.spans)
        most = self.score(prediction)  # a word's own score is its toxicity
        return [
            replace(x, score=min(x.score, most)) for x in prediction.spans if x.kind == self.kind
        ]


def attribute_scores(
    wanted: Mapping[str, tuple[Attribute, float]], with_words: bool, prediction: Prediction
) -> dict[str, Any]:
    """For attributes by the names that a client used, each with the least score that it wants.

    Clients read the first span unchecked, so without words it is the whole comment.
    """
    text = prediction.text
    scores: dict[str, Any] = {}
    for name, (attribute, least) in wanted.items():
        if (score := attribute.score(prediction)) >= least:
            words = attribute.words(prediction) if with_words else []
            spans = [x for x in words if x.score >= least] or [Span(0, len(text), text, score)]
            scores[name] = {
                "spanScores": list(_span_scores(text, spans)),
                "summaryScore": _probability(score),
            }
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

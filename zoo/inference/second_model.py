"""A second model, for the posts that the first cannot read."""

import logging
from collections.abc import Iterable, Iterator
from dataclasses import replace
from operator import attrgetter

from datamodules.attributes import TOXICITY
from datamodules.errors import InputError
from zoo.inference.prediction import Prediction, Span
from zoo.inference.systems import System

log = logging.getLogger(__name__)


def require_fitting(first: System, second: System) -> None:
    """A tagger takes any model that flags posts. A classifier's labels must be the second's too."""
    ours, theirs = first.task, second.task
    if not first.languages:
        raise InputError(
            "this model does not say which languages it knows, so no post would reach the "
            "other_languages model; name them with --language, or languages= in Python"
        )
    if second.other_languages:
        raise InputError("the other_languages model cannot have a second model of its own")
    if ours.marks_words and theirs.schema.exclusive and not theirs.marks_words:
        raise InputError("the other_languages model gives each post a class and flags none")
    if not ours.marks_words and theirs != ours:
        raise InputError("a classifier's other_languages model must be one with the same labels")
    if lacking := sorted({*ours.schema.labels} - {*theirs.schema.labels, TOXICITY}):
        log.warning(
            "Warning: the other_languages model does not score %s; in its posts they stay low",
            ", ".join(lacking),
        )


def joined(first: Prediction, second: Prediction) -> Prediction:
    """The second model's answer, with whatever the first found in the parts that it could read."""
    if first.label is not None:
        is_higher = first.flagged and first.score > second.score
        return replace(first if is_higher else second, understood=second.understood)
    text, theirs = first.text, {TOXICITY: second.score} | second.attributes
    attributes = {name: max(x, theirs.get(name, 0)) for name, x in first.attributes.items()}
    spans, named = second.spans, {*first.flagged_by, *second.flagged_by}
    if second.flagged and not spans:  # a classifier cannot tell which words are at fault
        spans = (Span(0, len(text), text, second.score),)
    if second.flagged and not second.flagged_by:
        named.add(TOXICITY)
    flagged_by = sorted(filter(named.__contains__, attributes), key=lambda x: -attributes[x])
    return replace(
        second,
        score=max(first.score, second.score),
        spans=tuple(_without_overlaps(text, [*first.spans, *spans])),
        label=None,
        attributes=attributes,
        flagged_by=tuple(flagged_by),
    )


def _without_overlaps(text: str, spans: Iterable[Span]) -> Iterator[Span]:
    """Spans that overlap become one, with the score and kind of the higher."""
    last = None
    for span in sorted(spans, key=attrgetter("start")):
        if last and span.start < last.end:
            start, end = last.start, max(last.end, span.end)
            higher = max(last, span, key=attrgetter("score"))
            span = replace(higher, start=start, end=end, text=text[start:end])
        elif last:
            yield last
        last = span
    if last:
        yield last

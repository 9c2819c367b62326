"""Stated offsets as code points, however the tool that wrote them counts an emoji."""

import logging
import re
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

import regex

from datamodules.examples import GoldSpan, GoldSpans
from datamodules.io.annotations.annotation import Annotation, StatedSpan
from datamodules.io.rows import Row

log = logging.getLogger(__name__)

CODE_POINTS, UTF16, GRAPHEMES = "code points", "UTF-16 units", "graphemes"
_NOWHERE = -1
_SPACING = re.compile(r"\s+|\\[nr]")  # Label Studio quotes a line break as a backslash and an n


def _utf16_positions(text: str) -> list[int]:
    positions = []
    for position, character in enumerate(text):
        positions += [position, _NOWHERE] if character > "\uffff" else [position]
    return [*positions, len(text)]


# For each way to count, the code point at which each offset of a text lies.
_POSITIONS: dict[str, Callable[[str], Sequence[int]]] = {
    CODE_POINTS: lambda text: range(len(text) + 1),
    UTF16: _utf16_positions,
    GRAPHEMES: lambda text: [0, *accumulate(map(len, regex.findall(r"\X", text)))],
}


class _Text:
    """A post's text, which finds its positions for a way of counting when they are first needed."""

    def __init__(self, text: str) -> None:
        self.text = text
        self._counted_alike = text.isascii() and "\r\n" not in text
        self._positions: dict[str, Sequence[int]] = {}

    def edges(self, span: StatedSpan, way: str) -> tuple[int, int]:
        way = CODE_POINTS if self._counted_alike else way
        if way not in self._positions:
            self._positions[way] = _POSITIONS[way](self.text)
        positions = self._positions[way]
        start, end = (positions[x] if 0 <= x < len(positions) else _NOWHERE for x in span[:2])
        return start, end


def place_spans(annotations: Sequence[Annotation]) -> None:
    """Turn the offsets into code points, and check them against the text."""
    counts = _way_of_counting([x for x in annotations if x.counts and x.spans])
    for annotation in annotations:
        if annotation.spans:
            way = counts if annotation.counts else CODE_POINTS
            post = _Text(annotation.row["text"])
            annotation.spans = [
                _placed(annotation.row, post, span, way) for span in annotation.spans
            ]


def merged(spans: Iterable[StatedSpan]) -> GoldSpans:
    """In order, with spans of one kind joined where they touch."""
    joined: list[GoldSpan] = []
    for start, end, kind, _ in sorted(spans, key=lambda span: (span.kind or "", span.start)):
        if joined and joined[-1].kind == kind and start <= joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(end, joined[-1].end))
        else:
            joined.append(GoldSpan(start, end, kind))
    return tuple(sorted(joined, key=lambda span: span[:2]))


def cuts_a_word(text: str, edge: int) -> bool:
    """Whether the end of a span lies inside a word, or outside the text."""
    return not 0 <= edge <= len(text) or (
        0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum()
    )


def _way_of_counting(annotations: Sequence[Annotation]) -> str:
    """The tool's own, unless another fits the words far better.

    Doccano has a setting that counts graphemes, and scripts write its layout in code points.
    """
    if not annotations:
        return CODE_POINTS
    usual, cuts = str(annotations[0].counts), dict.fromkeys(_POSITIONS, 0)
    for annotation in annotations:
        post = _Text(annotation.row["text"])
        for span in (span for span in annotation.spans or () if span.quote is None):
            edges = {way: post.edges(span, way) for way in cuts}
            if len(set(edges.values())) > 1:
                for way in cuts:
                    cuts[way] += sum(cuts_a_word(post.text, edge) for edge in edges[way])
    best = min(cuts, key=cuts.__getitem__)
    if 2 * cuts[best] >= cuts[usual]:
        return usual
    path = annotations[0].row.file.path
    log.warning(
        "%s: the offsets fit the words as %s, not as %s, and are read so", path, best, usual
    )
    return best


def _placed(row: Row, post: _Text, span: StatedSpan, way: str) -> StatedSpan:
    text = post.text
    if span.quote is None:
        start, end = post.edges(span, way)
        if _NOWHERE in (start, end):
            offset = span.start if start == _NOWHERE else span.end - 1
            has_emoji = way == UTF16 and any(character > "\uffff" for character in text)
            raise row.error(
                f"offset {offset} lies outside the text of {len(text)} characters"
                + (", or inside an emoji" if has_emoji else "")
            )
        return StatedSpan(start, end, span.kind)
    for way in _POSITIONS:
        start, end = post.edges(span, way)
        if _NOWHERE not in (start, end) and _is_quoted(text[start:end], span.quote):
            return StatedSpan(start, end, span.kind)
    raise row.error(
        f"the span {span.quote[:40]!r} is not at {span.start} to {span.end}, where the post has "
        f"{text[span.start : span.end][:40]!r}; correct the span, or restore the post's text"
    )


def _is_quoted(found: str, quote: str) -> bool:
    return _SPACING.sub("", found) == _SPACING.sub("", quote)

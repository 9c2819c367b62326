"""Stated offsets as code points, and signs that they were counted in another way or text."""

import logging
import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from pathlib import Path

import regex

from datamodules.errors import InputError
from datamodules.examples import Example, GoldSpan, GoldSpans
from datamodules.io.annotations.annotation import CODE_POINTS, UTF16, Annotation, StatedSpan
from datamodules.io.label_cells import usual_spellings
from datamodules.io.rows import Row

log = logging.getLogger(__name__)

_WAYS = (CODE_POINTS, UTF16, "graphemes")
_NOWHERE = -1
_MAX_KINDS = 100
_SPACING = re.compile(r"\s+|\\[nr]")  # Label Studio quotes a line break as a backslash and an n
# In these scripts a span may well end between two letters.
_UNSPACED = regex.compile(r"[\p{Han}\p{Hira}\p{Kana}\p{Hang}\p{Thai}\p{Lao}\p{Khmr}\p{Mymr}]")
_RULE = "offsets count from 0, and an end is the first character after its span"


def place_spans(annotations: Sequence[Annotation]) -> None:
    """Turn the offsets into code points, check them against the text, and spell kinds alike."""
    usual = usual_spellings(span.kind for x in annotations for span in x.spans or () if span.kind)
    if len(usual) > _MAX_KINDS:
        problem = f"the spans have {len(usual):,} kinds, and the limit is {_MAX_KINDS}"
        raise annotations[0].row.error(f"{problem}; a span's third item is its kind, not its text")
    way = _way_of_counting([(x.row, s) for x in annotations for s in x.spans or () if s.counts])
    for x in annotations:
        placed = (_placed(x.row, s, way if s.counts else CODE_POINTS) for s in x.spans or ())
        x.spans = x.spans and [span._replace(kind=usual.get(span.kind or "")) for span in placed]


def merged(spans: Iterable[StatedSpan]) -> GoldSpans:
    """In order, with spans of one kind joined where they touch."""
    joined: list[GoldSpan] = []
    for start, end, kind, *_ in sorted(spans, key=lambda span: (span.kind or "", span.start)):
        if joined and joined[-1].kind == kind and start <= joined[-1].end:
            joined[-1] = joined[-1]._replace(end=max(end, joined[-1].end))
        else:
            joined.append(GoldSpan(start, end, kind))
    return tuple(sorted(joined, key=lambda span: span[:2]))


def undo_edits(path: Path, posts: list[Example]) -> list[Example]:
    """Editors turn a cell's line breaks into CRLF, and people type a space after a delimiter."""
    padded = [x for x in posts if x.spans and x.text.startswith(" ")]
    if _cut_words(padded) > _cut_words(replace(x, text=x.text.lstrip(" ")) for x in padded) == 0:
        raise InputError(
            f"{path}: post {padded[0].id} starts with a space, and its offsets fit the words only "
            "without it; remove the spaces that follow the delimiters"
        )
    moved = [x for x in posts if x.spans and "\r\n" in x.text[: max(s.end for s in x.spans)]]
    if not moved or any(x.text.count("\n") > x.text.count("\r\n") for x in posts):
        return posts
    undone = [replace(x, text=x.text.replace("\r\n", "\n")) for x in posts]
    if (gain := _cut_words(posts) - _cut_words(undone)) == 0:
        raise InputError(
            f"{path}: post {moved[0].id} has CRLF line breaks, and its offsets could count each "
            "as one character or two; save the file with LF breaks, or as JSON Lines"
        )
    if gain > 0:
        log.warning("%s: the offsets count a CRLF inside a post as one; reading it as LF", path)
    return undone if gain > 0 else posts


def refuse_shift(path: Path, posts: Sequence[Example]) -> None:
    """Refuse spans that nearly all cut a word, and would not if all were moved alike."""
    spaced = (x for x in posts if x.spans and not _UNSPACED.search(x.text))
    spans = [(x.text, span) for x in spaced for span in x.spans or ()]
    cut = sum(_cuts_a_word(text, s.start) or _cuts_a_word(text, s.end) for text, s in spans)
    if len(spans) < 5 or cut <= 0.8 * len(spans):
        return
    fixes, best = [], 0
    for edge, letter in (("start", 0), ("end", -1)):
        fits = dict.fromkeys((0, best, 1, -1, 2, -2, 3, -3), 0)  # the likeliest wins a tie
        for text, span in spans:
            for shift in fits:
                at = getattr(span, edge) + shift
                fits[shift] += not _cuts_a_word(text, at) and text[at + letter :][:1].isalnum()
        if (best := max(fits, key=fits.__getitem__)) and fits[best] > 0.8 * len(spans):
            change = f"add {best} to" if best > 0 else f"subtract {-best} from"
            fixes.append(f"{change} each {edge}")
    if fixes:
        problem = f"{cut:,} of {len(spans):,} spans cut words"
        raise InputError(f"{path}: {problem}; {' and '.join(fixes)}, since {_RULE}")


def _cuts_a_word(text: str, edge: int) -> bool:
    """Whether the edge of a span lies inside a word, or outside the text."""
    is_inside = 0 < edge < len(text) and text[edge - 1 : edge + 1].isalnum()
    return is_inside or not 0 <= edge <= len(text)


def _cut_words(posts: Iterable[Example]) -> int:
    return sum(_cuts_a_word(x.text, edge) for x in posts for s in x.spans or () for edge in s[:2])


@lru_cache(maxsize=len(_WAYS))
def _positions(text: str, way: str) -> Sequence[int]:
    """The code point at which each offset of the text lies."""
    if way == CODE_POINTS or (text.isascii() and "\r\n" not in text):
        return range(len(text) + 1)
    if way != UTF16:
        return [0, *accumulate(map(len, regex.findall(r"\X", text)))]
    units = ([n, _NOWHERE] if character > "\uffff" else [n] for n, character in enumerate(text))
    return [*(position for pair in units for position in pair), len(text)]


def _edges(text: str, span: StatedSpan, way: str) -> list[int]:
    positions = _positions(text, way)
    return [positions[x] if 0 <= x < len(positions) else _NOWHERE for x in span[:2]]


def _way_of_counting(spans: Sequence[tuple[Row, StatedSpan]]) -> str:
    """The tool's own, unless another fits far better. Doccano, for one, can count graphemes."""
    usual, cuts = str(spans[0][1].counts if spans else UTF16), dict.fromkeys(_WAYS, 0)
    for text, span in ((row["text"], span) for row, span in spans if span.quote is None):
        edges = {way: _edges(text, span, way) for way in _WAYS}
        if len(set(map(tuple, edges.values()))) > 1:
            for way in _WAYS:
                cuts[way] += sum(_cuts_a_word(text, edge) for edge in edges[way])
    if 2 * cuts[best := min(cuts, key=cuts.__getitem__)] >= cuts[usual]:
        return usual
    path = spans[0][0].file.path
    log.warning("%s: the offsets fit the words as %s, not %s, and are read so", path, best, usual)
    return best


def _placed(row: Row, span: StatedSpan, way: str) -> StatedSpan:
    """A span that quotes its text may count in any way under which the text is there."""
    text, quote = row["text"], span.quote
    for start, end in (_edges(text, span, x) for x in ([way] if quote is None else _WAYS)):
        is_there = quote is None or _SPACING.sub("", text[start:end]) == _SPACING.sub("", quote)
        if is_there and _NOWHERE not in (start, end):
            return span._replace(start=start, end=end)
    if quote is not None:
        raise row.error(
            f"the span {quote[:40]!r} is not at {span.start} to {span.end}, where the post has "
            f"{text[span.start : span.end][:40]!r}; correct the span, or restore the post's text"
        )
    offset = span.start if start == _NOWHERE else span.end - 1
    where = f"outside the text of {len(text)} characters" + ", or inside an emoji" * (way == UTF16)
    raise row.error(f"offset {offset} lies {where}; {_RULE}")

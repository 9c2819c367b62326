"""Where a tagger goes wrong, after section 5 of the S-NLP paper."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any, Literal

from datamodules.examples import Example
from datamodules.text.spans import Range, to_offsets, to_ranges
from datamodules.text.words import split_words, tag_words
from zoo.decoding.postprocessing import PostProcessor
from zoo.metrics.spans import score_spans

LENGTHS = ("1", "2", "3", "4", "5 to 9", "10 or more")
SPAN_COUNTS = {
    "spans": "Gold spans",
    "wholly_missed": "Wholly missed",
    "partly_found": "Partly found",
    "missed": "Either",
}
"""The counts that `spans_by_words` gives for each length, with their titles."""
_LISTED_WORDS = 15
_MARKS = {(True, True): "found", (True, False): "missed", (False, True): "extra"}

Fate = Literal["found", "partly found", "wholly missed"]


@dataclass
class _Tally:
    spans: Counter[tuple[str, Fate]] = field(default_factory=Counter)
    missed_words: Counter[str] = field(default_factory=Counter)
    flagged_words: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)


def analyse_spans(gold: Sequence[Example], predicted: Sequence[Set[int]]) -> dict[str, Any]:
    """`missed` is the paper's figure: the gold spans wholly missed or only partly found."""
    tally, post_process, processed = _Tally(), PostProcessor(), []
    for example, offsets in zip(gold, predicted, strict=True):
        text, wanted = example.text, example.offsets or frozenset()
        inside = {offset for offset in offsets if 0 <= offset < len(text)}
        processed.append(to_offsets(post_process(text, to_ranges(inside))) | (offsets - inside))
        for span in to_ranges(wanted):
            fate = _fate(text, span, offsets)
            tally.spans[_length(len(_words_in(text, span))), fate] += 1
            if not post_process(text, [span]):
                tally.events["dropped"] += 1
                tally.events["dropped and missed"] += fate != "found"
        tally.events["no gold"] += not wanted
        tally.events["false alarm"] += bool(offsets and not wanted)
        tally.events["outside"] += len(inside) < len(offsets)
        missed, flagged = _wrong_words(text, wanted, offsets)
        tally.missed_words.update(missed)
        tally.flagged_words.update(flagged)
        tally.events["flagged wrongly"] += bool(flagged)

    answers, events = [example.offsets or () for example in gold], tally.events
    return {
        "score": score_spans(predicted, answers)._asdict(),
        "spans_by_words": [_spans_of_length(tally, length) for length in LENGTHS],
        "posts_with_wrongly_flagged_words": events["flagged wrongly"],
        "posts_without_gold": events["no gold"],
        "false_alarms": events["false alarm"],
        "posts_with_offsets_outside": events["outside"],
        "post_processing": {
            "gold_spans_dropped": events["dropped"],
            "of_them_missed": events["dropped and missed"],
            "f1": score_spans(processed, answers).f1,
        },
        "missed_words": dict(tally.missed_words.most_common(_LISTED_WORDS)),
        "wrongly_flagged_words": dict(tally.flagged_words.most_common(_LISTED_WORDS)),
    }


def describe_spans(analysis: dict[str, Any]) -> list[str]:
    """The findings that are no table, a sentence each."""
    rows, lost = analysis["spans_by_words"], analysis["post_processing"]
    short = rows[0]
    spans, wholly, partly = (
        sum(row[key] for row in rows) for key in ("spans", "wholly_missed", "partly_found")
    )
    findings = [
        f"Of {spans} gold spans, {wholly} are wholly missed and {partly} are partly found.",
        f"The S-NLP paper counts both as missed: {short['missed']} of {short['spans']} one-word "
        f"spans, and {wholly + partly - short['missed']} of {spans - short['spans']} longer ones.",
        f"False alarms: on {analysis['false_alarms']} of the {analysis['posts_without_gold']} "
        f"posts with no gold span. In all, {analysis['posts_with_wrongly_flagged_words']} "
        "posts have a wrongly flagged word.",
        f"Post-processing drops {lost['gold_spans_dropped']} gold spans, of which "
        f"{lost['of_them_missed']} are missed here. With it, F1 is {100 * lost['f1']:.2f}.",
    ]
    if outside := analysis["posts_with_offsets_outside"]:
        findings.append(f"{outside} posts have offsets outside their text, which count as wrong.")
    return findings


def span_faults(example: Example, offsets: Set[int]) -> list[str]:
    """The kinds of error in one post."""
    text, wanted = example.text, example.offsets or frozenset()
    fates = {_fate(text, span, offsets) for span in to_ranges(wanted)} - {"found"}
    faults = [f"a span {fate}" for fate in sorted(fates)]
    if offsets and not wanted:
        faults.append("a false alarm")
    if _wrong_words(text, wanted, offsets)[1]:
        faults.append("a word wrongly flagged")
    return faults or (["only a span's edges"] if offsets != wanted else [])


def marked_parts(example: Example, offsets: Set[int]) -> Iterator[tuple[str, str]]:
    """The whole text in runs that are found, missed, extra, or have no mark."""
    wanted = example.offsets or frozenset()
    for key, run in groupby(enumerate(example.text), lambda x: (x[0] in wanted, x[0] in offsets)):
        yield _MARKS.get(key, ""), "".join(character for _, character in run)


def _length(words: int) -> str:
    return LENGTHS[5 if words >= 10 else min(max(words, 1), 5) - 1]


def _spans_of_length(tally: _Tally, length: str) -> dict[str, Any]:
    wholly, partly = tally.spans[length, "wholly missed"], tally.spans[length, "partly found"]
    return {
        "words": length,
        "spans": tally.spans[length, "found"] + wholly + partly,
        "missed": wholly + partly,
        "wholly_missed": wholly,
        "partly_found": partly,
    }


def _words_in(text: str, span: Range) -> list[Range]:
    """Punctuation is no word."""
    start, end = span
    return [
        (start + a, start + b) for word, a, b in split_words(text[start:end]) if word[0].isalnum()
    ]


def _fate(text: str, span: Range, offsets: Set[int]) -> Fate:
    """By the characters of the span's words."""
    needed = to_offsets(_words_in(text, span) or [span])
    if needed <= offsets:
        return "found"
    return "wholly missed" if needed.isdisjoint(offsets) else "partly found"


def _wrong_words(text: str, wanted: Set[int], offsets: Set[int]) -> tuple[list[str], list[str]]:
    """Those that were missed, and those that were wrongly flagged, in lower case."""
    words = [word for word in split_words(text) if word.text[0].isalnum()]
    tagged = list(zip(words, tag_words(words, wanted), tag_words(words, offsets), strict=True))
    return (
        [word.text.lower() for word, toxic, flagged in tagged if toxic and not flagged],
        [word.text.lower() for word, toxic, flagged in tagged if flagged and not toxic],
    )

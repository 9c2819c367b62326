"""Where a tagger goes wrong, after section 5 of the S-NLP paper."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set
from dataclasses import dataclass, field
from itertools import groupby
from typing import Any

from datamodules.examples import Example
from datamodules.text.spans import to_offsets, to_ranges
from datamodules.text.words import split_words, tag_words
from zoo.decoding.postprocessing import PostProcessor
from zoo.metrics.spans import score_spans

LENGTHS = ("1", "2", "3", "4", "5 to 9", "10 or more")
_LISTED_WORDS = 15
_MARKS = {(True, True): "found", (True, False): "missed", (False, True): "extra"}


@dataclass
class _Tally:
    spans: Counter[str] = field(default_factory=Counter)
    missed_spans: Counter[str] = field(default_factory=Counter)
    missed_words: Counter[str] = field(default_factory=Counter)
    flagged_words: Counter[str] = field(default_factory=Counter)
    events: Counter[str] = field(default_factory=Counter)


def analyse_spans(gold: Sequence[Example], predicted: Sequence[Set[int]]) -> dict[str, Any]:
    """A gold span is missed if any character of its words is. Punctuation is no word."""
    tally, post_process, processed = _Tally(), PostProcessor(), []
    for example, offsets in zip(gold, predicted, strict=True):
        text, wanted = example.text, example.offsets or frozenset()
        inside = {offset for offset in offsets if 0 <= offset < len(text)}
        processed.append(to_offsets(post_process(text, to_ranges(inside))) | (offsets - inside))
        for start, end in to_ranges(wanted):
            words = [word for word in split_words(text[start:end]) if word.text[0].isalnum()]
            needed = to_offsets([(start + a, start + b) for _, a, b in words] or [(start, end)])
            length, missed = _length(len(words)), not needed <= offsets
            tally.spans[length] += 1
            tally.missed_spans[length] += missed
            if not post_process(text, [(start, end)]):
                tally.events["dropped"] += 1
                tally.events["dropped and missed"] += missed
        tally.events["no gold"] += not wanted
        tally.events["false alarm"] += bool(offsets and not wanted)
        tally.events["outside"] += len(inside) < len(offsets)
        tally.events["flagged wrongly"] += _count_words(tally, text, wanted, offsets)

    answers, events = [example.offsets or () for example in gold], tally.events
    return {
        "score": score_spans(predicted, answers)._asdict(),
        "spans_by_words": [
            {"words": x, "spans": tally.spans[x], "missed": tally.missed_spans[x]} for x in LENGTHS
        ],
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
    short, *long = analysis["spans_by_words"]
    missed, spans = (sum(row[key] for row in long) for key in ("missed", "spans"))
    lost = analysis["post_processing"]
    findings = [
        f"Missed: {short['missed']} of {short['spans']} short gold spans, "
        f"and {missed} of {spans} with two words or more.",
        f"False alarms: on {analysis['false_alarms']} of the {analysis['posts_without_gold']} "
        f"posts with no gold span. In all, {analysis['posts_with_wrongly_flagged_words']} "
        "posts have a wrongly flagged word.",
        f"Post-processing drops {lost['gold_spans_dropped']} gold spans, of which "
        f"{lost['of_them_missed']} are missed here. With it, F1 is {100 * lost['f1']:.2f}.",
    ]
    if outside := analysis["posts_with_offsets_outside"]:
        findings.append(f"{outside} posts have offsets outside their text, which count as wrong.")
    return findings


def marked_parts(example: Example, offsets: Set[int]) -> Iterator[tuple[str, str]]:
    """The whole text in runs that are found, missed, extra, or have no mark."""
    wanted = example.offsets or frozenset()
    for key, run in groupby(enumerate(example.text), lambda x: (x[0] in wanted, x[0] in offsets)):
        yield _MARKS.get(key, ""), "".join(character for _, character in run)


def _length(words: int) -> str:
    return LENGTHS[5 if words >= 10 else min(max(words, 1), 5) - 1]


def _count_words(tally: _Tally, text: str, wanted: Set[int], offsets: Set[int]) -> bool:
    """Returns whether any word was wrongly flagged."""
    words = [word for word in split_words(text) if word.text[0].isalnum()]
    tagged = list(zip(words, tag_words(words, wanted), tag_words(words, offsets), strict=True))
    extra = [word.text.lower() for word, toxic, flagged in tagged if flagged and not toxic]
    tally.flagged_words.update(extra)
    tally.missed_words.update(
        w.text.lower() for w, toxic, flagged in tagged if toxic and not flagged
    )
    return bool(extra)

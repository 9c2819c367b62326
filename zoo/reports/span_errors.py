"""Where a tagger goes wrong, after section 5 of the S-NLP paper."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence, Set
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import Any, Literal

from datamodules.text.spans import Range, to_offsets, to_ranges
from datamodules.text.words import split_words, tag_words
from zoo.decoding.postprocessing import PostProcessor
from zoo.metrics.spans import score_spans
from zoo.reports.tables import Grid

LENGTHS = ("1", "2", "3", "4", "5 to 9", "10 or more")
_LISTED_SPANS = 15
_MARKS = {(True, True): "found", (True, False): "missed", (False, True): "extra"}

Fate = Literal["found", "partly found", "wholly missed"]


@dataclass
class MarkedPost:
    """A post's text with the offsets that its gold marks, and those that a system flagged."""

    text: str
    gold: Set[int]
    flagged: Set[int]

    @cached_property
    def fates(self) -> dict[Range, Fate]:
        """What became of each gold span."""
        return {span: self._fate(span, self.flagged) for span in to_ranges(self.gold)}

    @cached_property
    def flagged_in_text(self) -> set[int]:
        return {offset for offset in self.flagged if 0 <= offset < len(self.text)}

    @property
    def is_false_alarm(self) -> bool:
        return bool(self.flagged and not self.gold)

    @cached_property
    def has_wrongly_flagged_word(self) -> bool:
        words = [word for word in split_words(self.text) if word.text[0].isalnum()]
        tags = zip(tag_words(words, self.gold), tag_words(words, self.flagged), strict=True)
        return any(flagged and not toxic for toxic, flagged in tags)

    def missed_spans(self) -> list[str]:
        """The wording of each gold span of which no word is flagged."""
        return [self._wording(x) for x, fate in self.fates.items() if fate == "wholly missed"]

    def wrongly_flagged_spans(self) -> list[str]:
        """The wording of each flagged span of which no word is gold."""
        spans = to_ranges(self.flagged_in_text)
        return [self._wording(x) for x in spans if self._fate(x, self.gold) == "wholly missed"]

    def faults(self) -> list[str]:
        """The kinds of error in the post."""
        faults = [f"a span {fate}" for fate in sorted(set(self.fates.values()) - {"found"})]
        if self.is_false_alarm:
            faults.append("a false alarm")
        if self.has_wrongly_flagged_word:
            faults.append("a word wrongly flagged")
        return faults or (["only a span's edges"] if self.flagged != self.gold else [])

    def parts(self) -> Iterator[tuple[str, str]]:
        """The whole text in runs that are found, missed, extra, or have no mark."""
        runs = groupby(enumerate(self.text), lambda x: (x[0] in self.gold, x[0] in self.flagged))
        for key, run in runs:
            yield _MARKS.get(key, ""), "".join(character for _, character in run)

    def words_in(self, span: Range) -> list[Range]:
        """The span's words. Punctuation is no word, but a span of nothing else counts as one."""
        start, end = span
        words = split_words(self.text[start:end])
        return [(start + a, start + b) for word, a, b in words if word[0].isalnum()] or [span]

    def _fate(self, span: Range, offsets: Set[int]) -> Fate:
        needed = to_offsets(self.words_in(span))
        if needed <= offsets:
            return "found"
        return "wholly missed" if needed.isdisjoint(offsets) else "partly found"

    def _wording(self, span: Range) -> str:
        words = self.words_in(span)
        return " ".join(self.text[words[0][0] : words[-1][1]].lower().split())


def analyse_spans(posts: Sequence[MarkedPost]) -> dict[str, Any]:
    """The findings on all posts, as the JSON has them."""
    return {
        "spans_by_words": _fates_by_length(posts),
        "posts_with_wrongly_flagged_words": sum(x.has_wrongly_flagged_word for x in posts),
        "posts_without_gold": sum(not x.gold for x in posts),
        "false_alarms": sum(x.is_false_alarm for x in posts),
        "posts_with_offsets_outside": sum(x.flagged_in_text != x.flagged for x in posts),
        "post_processing": _effect_of_post_processing(posts),
        # Whole spans: counted word by word, a few long ones would put "and" and "the" on top.
        "missed_spans": _commonest(span for x in posts for span in x.missed_spans()),
        "wrongly_flagged_spans": _commonest(s for x in posts for s in x.wrongly_flagged_spans()),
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


def length_table(analysis: dict[str, Any]) -> Grid:
    keys = ("words", "spans", "wholly_missed", "partly_found", "missed")
    header = ["words", "gold spans", "wholly missed", "partly found", "either"]
    return [header, *([str(row[key]) for key in keys] for row in analysis["spans_by_words"])]


def _fates_by_length(posts: Sequence[MarkedPost]) -> list[dict[str, Any]]:
    """`missed` is the paper's figure: the gold spans wholly missed or only partly found."""
    counts: dict[str, Counter[Fate]] = {length: Counter() for length in LENGTHS}
    for post in posts:
        for span, fate in post.fates.items():
            words = len(post.words_in(span))
            counts[LENGTHS[5 if words >= 10 else min(words, 5) - 1]][fate] += 1
    return [
        {
            "words": length,
            "spans": fates.total(),
            "missed": fates.total() - fates["found"],
            "wholly_missed": fates["wholly missed"],
            "partly_found": fates["partly found"],
        }
        for length, fates in counts.items()
    ]


def _effect_of_post_processing(posts: Sequence[MarkedPost]) -> dict[str, Any]:
    process, dropped, processed = PostProcessor(), [], []
    for post in posts:
        dropped += [fate for span, fate in post.fates.items() if not process(post.text, [span])]
        kept = to_offsets(process(post.text, to_ranges(post.flagged_in_text)))
        processed.append(kept | (post.flagged - post.flagged_in_text))
    return {
        "gold_spans_dropped": len(dropped),
        "of_them_missed": len(dropped) - dropped.count("found"),
        "f1": score_spans(processed, [post.gold for post in posts]).f1,
    }


def _commonest(spans: Iterable[str]) -> dict[str, int]:
    """Count the commonest spans. Of equally common ones, the shorter come first."""
    return dict(Counter(sorted(filter(None, spans), key=len)).most_common(_LISTED_SPANS))

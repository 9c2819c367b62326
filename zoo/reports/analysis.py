"""The error analysis of one or two systems, as data, as text and as a page."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from datamodules.examples import Example
from datamodules.io.labels import LABEL_NAMES
from zoo.metrics.labels import score_labels
from zoo.metrics.spans import character_f1
from zoo.reports.highlight import one_line
from zoo.reports.pages import render
from zoo.reports.span_errors import analyse_spans, describe_spans, marked_parts
from zoo.reports.summary import format_classes, format_score
from zoo.tasks import Task

FORMAT = 1
_ERRORS_IN_TEXT = 10


@dataclass
class System:
    """Its answer to each gold post, and a classifier's probabilities of OFF if they are known."""

    name: str
    task: Task
    gold: Sequence[Example]
    answers: Sequence[Any]
    probabilities: Sequence[float] | None = None

    @cached_property
    def quality(self) -> list[float]:
        """Each post's F1, or whether its label is right."""
        pairs = zip(self.gold, self.answers, strict=True)
        if self.task == "spans":
            return [character_f1(answer, e.offsets or ()) for e, answer in pairs]
        return [float(answer == e.offensive) for e, answer in pairs]

    @cached_property
    def worst_first(self) -> list[int]:
        """The posts with an error: by F1, then by wrong characters or by confidence."""
        wrong = [post for post, quality in enumerate(self.quality) if quality < 1]
        return sorted(wrong, key=lambda post: (self.quality[post], -self._severity(post)))

    @cached_property
    def analysis(self) -> dict[str, Any]:
        if self.task == "spans":
            return analyse_spans(self.gold, self.answers)
        score = score_labels(self.answers, [bool(example.offensive) for example in self.gold])
        return {"score": score._asdict(), "errors": [self.gold[n].id for n in self.worst_first]}

    def verdict(self, post: int) -> str:
        if self.task == "spans":
            return f"F1 {100 * self.quality[post]:.0f}"
        wanted = LABEL_NAMES[bool(self.gold[post].offensive)]
        verdict = f"gold {wanted}, called {LABEL_NAMES[self.answers[post]]}"
        return (
            f"{verdict}, P(OFF) {self.probabilities[post]:.2f}" if self.probabilities else verdict
        )

    def parts(self, post: int) -> list[tuple[str, str]]:
        if self.task == "spans":
            return list(marked_parts(self.gold[post], self.answers[post]))
        return [("", self.gold[post].text)]

    @property
    def order(self) -> str:
        if self.task == "spans":
            return "worst first"
        return "most confident first" if self.probabilities else "in file order, for want of scores"

    def _severity(self, post: int) -> float:
        if self.task == "spans":
            return len(self.answers[post] ^ (self.gold[post].offsets or frozenset()))
        return abs(self.probabilities[post] - 0.5) if self.probabilities else 0


def differences(one: System, other: System) -> list[int]:
    """The posts that two systems answer differently, by the gap in their scores."""
    posts = [n for n, answer in enumerate(one.answers) if answer != other.answers[n]]
    return sorted(posts, key=lambda n: -abs(one.quality[n] - other.quality[n]))


def as_json(systems: Sequence[System]) -> str:
    report = {"format": FORMAT, "systems": [{"name": x.name, **x.analysis} for x in systems]}
    if len(systems) == 2:
        report["different_posts"] = [systems[0].gold[n].id for n in differences(*systems)]
    return json.dumps(report, indent=2) + "\n"


def as_text(systems: Sequence[System]) -> str:
    sections = []
    for system in systems:
        lines = [system.name, format_score(system.analysis["score"]), ""]
        lines += _span_lines(system.analysis) if system.task == "spans" else _label_lines(system)
        sections.append("\n".join(map(one_line, lines)))
    return "\n\n".join(sections + _comparison(systems)) + "\n"


def as_html(systems: Sequence[System], limit: int) -> str:
    return render(
        "analysis.html",
        systems=systems,
        limit=limit,
        comparison=_comparison(systems),
        different=differences(*systems) if len(systems) == 2 else [],
        describe_spans=describe_spans,
        format_score=format_score,
    )


def _comparison(systems: Sequence[System]) -> list[str]:
    if len(systems) != 2:
        return []
    one, other = systems
    gaps = [one.quality[n] - other.quality[n] for n in differences(one, other)]
    return [
        f"They differ on {len(gaps)} posts. The first is better on {sum(x > 0 for x in gaps)}, "
        f"and the second on {sum(x < 0 for x in gaps)}."
    ]


def _span_lines(analysis: dict[str, Any]) -> list[str]:
    lines = [*describe_spans(analysis), "", "words       gold spans  missed"]
    lines += [
        f"{x['words']:<12}{x['spans']:>10}{x['missed']:>8}" for x in analysis["spans_by_words"]
    ]
    for title in ("missed", "wrongly flagged"):
        counts = analysis[f"{title.replace(' ', '_')}_words"].items()
        lines += ["", f"Most often {title}: {', '.join(f'{w} {n}' for w, n in counts) or 'none'}"]
    return lines


def _label_lines(system: System) -> list[str]:
    shown = system.worst_first[:_ERRORS_IN_TEXT]
    return [
        *format_classes(system.analysis["score"]).splitlines(),
        "",
        f"{len(shown)} of {len(system.worst_first)} errors, {system.order}:",
        *(f"{system.gold[n].id} ({system.verdict(n)}) {system.gold[n].text}" for n in shown),
    ]

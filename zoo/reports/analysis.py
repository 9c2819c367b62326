"""The error analysis of one or two systems, as data, as text and as a page."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from datamodules.examples import Example, Gold
from datamodules.io.readable_json import readable_json
from datamodules.scored import ScoredPost
from zoo.metrics.spans import character_f1
from zoo.reports.highlight import one_line
from zoo.reports.pages import render
from zoo.reports.span_errors import MarkedPost, analyse_spans, describe_spans, length_table
from zoo.reports.summary import format_score, score_tables
from zoo.reports.tables import Grid, format_grid
from zoo.tasks import Task
from zoo.tasks.base import Answer, Figures
from zoo.tasks.labels import Labels

FORMAT = 3
_ERRORS_IN_TEXT = 10


@dataclass
class Analysis(ABC):
    """One system's answer to each gold post, and its scored posts if they are known."""

    name: str
    task: Task
    gold: Sequence[Example]
    answers: Sequence[Answer]
    scored: Sequence[ScoredPost] = ()

    @cached_property
    def score(self) -> Figures:
        return self.task.score(self.answers, self.gold)

    @property
    def headline(self) -> str:
        return format_score(self.score)

    @cached_property
    def quality(self) -> list[float]:
        """Each post's, from 0 to 1."""
        return list(map(self._quality, range(len(self.gold))))

    @cached_property
    def worst_first(self) -> list[int]:
        """The posts with an error."""
        wrong = [post for post, quality in enumerate(self.quality) if quality < 1]
        return sorted(wrong, key=lambda post: (self.quality[post], -self._severity(post)))

    @property
    @abstractmethod
    def order(self) -> str:
        """How `worst_first` is sorted, in words."""

    @cached_property
    @abstractmethod
    def findings(self) -> dict[str, Any]:
        """What the JSON holds beside the score."""

    def sentences(self) -> list[str]:
        return []

    def tables(self) -> list[Grid]:
        return score_tables(self.score)

    def commonest(self) -> dict[str, dict[str, int]]:
        """Lists of the commonest errors with their counts, by title."""
        return {}

    def first_errors(self) -> list[str]:
        """Lines that stand in a terminal for the page's list of posts."""
        return []

    @abstractmethod
    def verdict(self, post: int) -> str: ...

    @abstractmethod
    def faults(self, post: int) -> list[str]:
        """The kinds of error in the post, by which the page filters."""

    @abstractmethod
    def parts(self, post: int) -> Iterable[tuple[str, str]]:
        """The post's text in pieces, each with its mark."""

    @abstractmethod
    def _quality(self, post: int) -> float: ...

    @abstractmethod
    def _severity(self, post: int) -> float:
        """Breaks ties between posts of equal quality."""


class SpanAnalysis(Analysis):
    order = "worst first"

    @cached_property
    def posts(self) -> list[MarkedPost]:
        pairs = zip(self.gold, self.answers, strict=True)
        return [MarkedPost(x.text, x.offsets or frozenset(), answer) for x, answer in pairs]

    @cached_property
    def findings(self) -> dict[str, Any]:
        return analyse_spans(self.posts)

    def sentences(self) -> list[str]:
        return describe_spans(self.findings)

    def tables(self) -> list[Grid]:
        return [length_table(self.findings), *super().tables()]

    def commonest(self) -> dict[str, dict[str, int]]:
        return {
            "Spans most often wholly missed": self.findings["missed_spans"],
            "Spans most often wrongly flagged": self.findings["wrongly_flagged_spans"],
        }

    def verdict(self, post: int) -> str:
        return f"F1 {100 * self.quality[post]:.0f}"

    def faults(self, post: int) -> list[str]:
        return self.posts[post].faults()

    def parts(self, post: int) -> Iterable[tuple[str, str]]:
        return self.posts[post].parts()

    def _quality(self, post: int) -> float:
        return character_f1(self.answers[post], self.posts[post].gold)

    def _severity(self, post: int) -> float:
        return len(self.answers[post] ^ self.posts[post].gold)


class LabelAnalysis(Analysis):
    task: Labels

    @property
    def order(self) -> str:
        return "most confident first" if self.scored else "in file order, for want of scores"

    @cached_property
    def findings(self) -> dict[str, Any]:
        return {"errors": [self.gold[post].id for post in self.worst_first]}

    def first_errors(self) -> list[str]:
        shown = self.worst_first[:_ERRORS_IN_TEXT]
        return [
            f"{len(shown)} of {len(self.worst_first)} errors, {self.order}:",
            *(f"{self.gold[n].id} ({self.verdict(n)}) {self.gold[n].text}" for n in shown),
        ]

    def verdict(self, post: int) -> str:
        wanted, called = self.task.gold_answer(self.gold[post]), self.answers[post]
        scores = (f"P({name}) {score:.2f}" for name, score in self._mistaken_scores(post).items())
        return ", ".join(
            [f"gold {self.task.spell(wanted)}", f"called {self.task.spell(called)}", *scores]
        )

    def faults(self, post: int) -> list[str]:
        called = self.answers[post]
        return [
            f"wrongly called {name}" if name in called else f"missed {name}"
            for name in sorted(self._mistakes(post))
        ]

    def parts(self, post: int) -> list[tuple[str, str]]:
        return [("", self.gold[post].text)]

    def _quality(self, post: int) -> float:
        return float(not self._mistakes(post))

    def _severity(self, post: int) -> float:
        return max((abs(x - 0.5) for x in self._mistaken_scores(post).values()), default=0)

    def _mistakes(self, post: int) -> Answer:
        """The labels on which the answer is wrong. One that is unknown is no mistake."""
        example = self.gold[post]
        wrong = self.answers[post] ^ self.task.gold_answer(example)
        return wrong if example.exclusive else wrong.intersection(example.labels)

    def _mistaken_scores(self, post: int) -> dict[str, float]:
        scores = self.scored[post].label_scores if self.scored else {}
        return {
            x: score for x, score in scores.items() if x in self._mistakes(post) or len(scores) == 1
        }


ANALYSES: dict[Gold, type[Analysis]] = {Gold.SPANS: SpanAnalysis, Gold.LABELS: LabelAnalysis}


class PostList(NamedTuple):
    """A list on the page. `posts` gives the first of its `total` posts, each with its faults."""

    title: str
    order: str
    systems: Sequence[Analysis]
    posts: dict[int, list[str]]
    total: int


def differences(one: Analysis, other: Analysis) -> list[int]:
    """The posts that two systems answer differently, by the gap in their scores."""
    posts = [n for n, answer in enumerate(one.answers) if answer != other.answers[n]]
    return sorted(posts, key=lambda n: -abs(one.quality[n] - other.quality[n]))


def as_json(systems: Sequence[Analysis]) -> str:
    described = [{"name": x.name, "score": x.score, **x.findings} for x in systems]
    report = {"format": FORMAT, "systems": described}
    if len(systems) == 2:
        report["different_posts"] = [systems[0].gold[n].id for n in differences(*systems)]
    return readable_json(report, indent=2) + "\n"


def as_text(systems: Sequence[Analysis]) -> str:
    paragraphs = []
    for system in systems:
        paragraphs += [[system.name, system.headline], system.sentences()]
        paragraphs += [format_grid(table).split("\n") for table in system.tables()]
        for title, counts in system.commonest().items():
            listed = ", ".join(f"{text} ({count})" for text, count in counts.items())
            paragraphs.append([f"{title}: {listed or 'none'}"])
        paragraphs.append(system.first_errors())
    paragraphs.append(_comparison(systems))
    return "\n\n".join("\n".join(map(one_line, lines)) for lines in paragraphs if lines) + "\n"


def as_html(systems: Sequence[Analysis], limit: int) -> str:
    lists, comparison = _post_lists(systems, limit), _comparison(systems)
    return render("analysis.html", systems=systems, lists=lists, comparison=comparison)


def _post_lists(systems: Sequence[Analysis], limit: int) -> list[PostList]:
    lists = []
    if len(systems) == 2:
        different = differences(*systems)
        posts = {post: _contrast(systems, post) for post in different[:limit]}
        lists.append(
            PostList("Where they differ", "widest gap first", systems, posts, len(different))
        )
    titles = ["Errors of the first", "Errors of the second"] if lists else ["Errors"]
    for title, system in zip(titles, systems, strict=True):
        posts = {post: system.faults(post) for post in system.worst_first[:limit]}
        lists.append(PostList(title, system.order, [system], posts, len(system.worst_first)))
    return lists


def _contrast(systems: Sequence[Analysis], post: int) -> list[str]:
    """Both systems' faults, and which of them is better."""
    one, other = systems
    faults = list(dict.fromkeys(one.faults(post) + other.faults(post)))
    if gap := one.quality[post] - other.quality[post]:
        faults.append(f"the {'first' if gap > 0 else 'second'} system better")
    return faults


def _comparison(systems: Sequence[Analysis]) -> list[str]:
    if len(systems) != 2:
        return []
    one, other = systems
    gaps = [one.quality[n] - other.quality[n] for n in differences(one, other)]
    return [
        f"They differ on {len(gaps)} posts. The first is better on {sum(x > 0 for x in gaps)}, "
        f"the second on {sum(x < 0 for x in gaps)}, and neither on {gaps.count(0)}."
    ]

"""Scores on posts that the built-in model was neither trained nor tuned on."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

import zoo
from benchmarks.builtin.disguises import disguised_sets
from benchmarks.builtin.identities import identity_sentences
from datamodules.corpora.sentiment import SENTIMENTS, read_sentiment
from datamodules.examples import Example, Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from datamodules.text.spans import to_offsets
from zoo.metrics import score_labels, score_spans

Flagger = Callable[[Sequence[str]], Sequence[bool]]
_THRESHOLDS = (0.1, 0.2, 0.3, 0.4, 0.5, 0.7)


class Quality:
    """Each method gives a table, header first."""

    def __init__(self, detector: zoo.Detector, store: CorpusStore) -> None:
        self.detector = detector
        self.semeval = Splits(Gold.SPANS, store, "semeval2021")["test"]
        self.offenseval = Splits(Gold.LABELS, store, "offenseval2020-en")["test"]
        tweets = read_sentiment(store, "tweeteval_sentiment")
        self.civil = [text for text, label in tweets if SENTIMENTS[label] != "negative"]

    def disguises(self) -> Iterator[list[str]]:
        yield ["Toxic words", "Span F1"]
        sets = disguised_sets(self.semeval)
        every = [post for posts in sets.values() for post in posts]
        for name, posts in {"as written": self.semeval, "all disguises": every, **sets}.items():
            yield [name, f"{100 * _span_f1(self.detector, posts):.2f}"]

    def beside(self, peers: Mapping[str, Flagger]) -> Iterator[list[str]]:
        identities = identity_sentences()
        yield [
            "Flags a post",
            f"{len(self.civil):,} neutral and positive tweets",
            f"{len(identities)} identity sentences",
            "OffensEval macro-F1",
        ]
        for name, flag in {"built-in": _any_span(self.detector), **peers}.items():
            rates = [_percent(flag(texts)) for texts in (self.civil, identities)]
            yield [name, *rates, self._macro_f1(flag([x.text for x in self.offenseval]))]

    def thresholds(self) -> Iterator[list[str]]:
        yield [
            "Threshold",
            "Neutral and positive tweets flagged",
            "OffensEval's NOT flagged",
            "Its OFF flagged",
            "Its macro-F1",
            "SemEval's posts with a span flagged",
        ]
        offensive = np.array([x.offensive for x in self.offenseval])
        civil, tweets = self._scores(self.civil), self._scores([x.text for x in self.offenseval])
        toxic = self._scores([x.text for x in self.semeval if x.offsets])
        for least in sorted({*_THRESHOLDS, self.detector.threshold}):
            rates = [_percent(x >= least) for x in (civil, tweets[~offensive], tweets[offensive])]
            yield [str(least), *rates, self._macro_f1(tweets >= least), _percent(toxic >= least)]

    def calibration(self) -> Iterator[list[str]]:
        """On SemEval's test posts and as many civil tweets, which count as having no span."""
        yield ["Post score", "Posts", "Mean score", "With a gold span"]
        civil = self.civil[: len(self.semeval)]
        scores = self._scores([x.text for x in self.semeval] + civil)
        toxic = np.array([bool(x.offsets) for x in self.semeval] + [False] * len(civil))
        fifths = np.minimum(scores * 5, 4).astype(int)
        for fifth in np.unique(fifths):
            own = fifths == fifth
            figures = [f"{own.sum():,}", f"{scores[own].mean():.2f}", _percent(toxic[own])]
            yield [f"{fifth / 5} to {(fifth + 1) / 5}", *figures]

    def _scores(self, texts: Sequence[str]) -> np.ndarray:
        return np.array([post.score for post in self.detector.predict(texts)])

    def _macro_f1(self, flags: Sequence[bool] | np.ndarray) -> str:
        gold = [bool(x.offensive) for x in self.offenseval]
        return f"{100 * score_labels(list(map(bool, flags)), gold).f1:.2f}"


def _any_span(detector: zoo.Detector) -> Flagger:
    return lambda texts: [bool(post.spans) for post in detector.predict(texts)]


def _span_f1(detector: zoo.Detector, posts: Sequence[Example]) -> float:
    predictions = detector.predict(post.text for post in posts)
    found = [to_offsets((x.start, x.end) for x in post.spans) for post in predictions]
    return score_spans(found, [post.offsets or () for post in posts]).f1


def _percent(flags: Sequence[bool] | np.ndarray) -> str:
    return f"{100 * np.mean(flags):.1f}%"

"""From networks' scores to spans. A system is a tree of these parts, with networks as leaves."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from operator import itemgetter
from typing import NamedTuple

import numpy as np

import ensembles
from datamodules.text.spans import Range, to_offsets, to_ranges
from ensembles.scores import Calibration
from zoo.decoding.decoders import Scores, ThresholdDecoder, spans_from_flags
from zoo.decoding.postprocessing import PostProcessor
from zoo.decoding.word_lists import WordLists
from zoo.inference.network import Network, Scored

_START, _END = itemgetter(0), itemgetter(1)


class Reading(NamedTuple):
    words: Sequence[Range]
    scores: Scores
    spans: list[Range]

    def words_in_spans(self) -> list[slice]:
        return [
            slice(
                bisect_right(self.words, start, key=_END), bisect_left(self.words, end, key=_START)
            )
            for start, end in self.spans
        ]


@dataclass(frozen=True)
class Average:
    """The mean of the members' word scores, each after its calibration if there are any."""

    members: Sequence["System"]
    calibrations: Sequence[Calibration] = ()

    def score(self, texts: Sequence[str]) -> list[Scored]:
        return [Scored(post[0].words, self._mean(post)) for post in _by_post(self.members, texts)]

    def _mean(self, post: Sequence[Reading]) -> Scores:
        scores = [reading.scores for reading in post]
        if self.calibrations:  # these were fitted to a run folder's half-precision scores
            pairs = zip(self.calibrations, scores, strict=True)
            scores = [calibrate(x.astype(np.float16)) for calibrate, x in pairs]
        return np.asarray(np.mean(scores, axis=0))


@dataclass(frozen=True)
class Decoded:
    scorer: Network | Average
    decoder: ThresholdDecoder
    post_processor: PostProcessor | None = None

    @property
    def threshold(self) -> float:
        return self.decoder.threshold

    def at(self, threshold: float) -> "System":
        return replace(self, decoder=ThresholdDecoder(threshold))

    def read(self, texts: Sequence[str]) -> list[Reading]:
        readings = []
        for text, (words, scores) in zip(texts, self.scorer.score(texts), strict=True):
            spans = self.decoder(words, scores)
            if self.post_processor is not None:
                spans = self.post_processor(text, spans)
            readings.append(Reading(words, scores, spans))
        return readings


@dataclass(frozen=True)
class Vote:
    """The characters that `k` members flag. A word's score is the k-th highest of theirs."""

    members: Sequence["System"]
    k: int

    @property
    def threshold(self) -> float:
        return float(np.mean([member.threshold for member in self.members]))

    def at(self, threshold: float) -> "System":
        return replace(self, members=[member.at(threshold) for member in self.members])

    def read(self, texts: Sequence[str]) -> list[Reading]:
        readings = []
        for post in _by_post(self.members, texts):
            (offsets,) = ensembles.vote([{"": to_offsets(x.spans)} for x in post], self.k).values()
            scores = np.sort([reading.scores for reading in post], axis=0)[-self.k]
            readings.append(Reading(post[0].words, scores, to_ranges(offsets)))
        return readings


@dataclass(frozen=True)
class Listed:
    """Words that are always flagged score 1, and those never flagged 0."""

    member: "System"
    lists: WordLists

    @property
    def threshold(self) -> float:
        return self.member.threshold

    def at(self, threshold: float) -> "System":
        return replace(self, member=self.member.at(threshold))

    def read(self, texts: Sequence[str]) -> list[Reading]:
        return list(map(self._overrule, texts, self.member.read(texts)))

    def _overrule(self, text: str, reading: Reading) -> Reading:
        if not (matches := self.lists.find(text)):
            return reading
        scores, flagged = reading.scores.copy(), np.zeros(len(reading.words), dtype=np.bool_)
        for words in reading.words_in_spans():
            flagged[words] = True
        for words, always in matches:
            scores[words] = flagged[words] = always
        return Reading(reading.words, scores, spans_from_flags(reading.words, flagged))


System = Decoded | Vote | Listed


def networks_of(part: System | Average | Network) -> Iterator[Network]:
    match part:
        case Network():
            yield part
        case Decoded(inner) | Listed(inner):
            yield from networks_of(inner)
        case Average(members) | Vote(members):
            for member in members:
                yield from networks_of(member)


def _by_post(members: Sequence[System], texts: Sequence[str]) -> Iterator[tuple[Reading, ...]]:
    return zip(*(member.read(texts) for member in members), strict=True)

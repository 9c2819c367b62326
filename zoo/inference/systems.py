"""A detector's parts. Each turns posts into scored posts, and together they form a tree."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from statistics import fmean
from typing import cast

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.scored import ScoredPost
from ensembles.calibration import Calibration
from ensembles.methods import mean_post, voted_post, votes_needed
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.step import Decoding
from zoo.decoding.word_lists import WordLists
from zoo.inference.backend import Backend
from zoo.tasks import Task, require_votable, shared_task


@dataclass(frozen=True)
class Average:
    """The mean of the members' scores, each after its calibration if there are any."""

    members: Sequence["System"]
    calibrations: Sequence[Calibration] = ()

    def __post_init__(self) -> None:
        if self.calibrations and len(self.calibrations) != len(self.members):
            raise InputError("a mean needs one calibration for each member")

    @cached_property
    def task(self) -> Task:
        return shared_task([member.task for member in self.members])

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        return [mean_post(x, self.calibrations) for x in _by_post(self.members, examples, cached)]


@dataclass(frozen=True)
class Vote:
    """The characters or labels that `k` members flag."""

    members: Sequence["System"]
    k: int

    def __post_init__(self) -> None:
        votes_needed("vote", len(self.members), self.k)
        require_votable(self.task)

    @cached_property
    def task(self) -> Task:
        return shared_task([member.task for member in self.members])

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        return [voted_post(x, self.k) for x in _by_post(self.members, examples, cached)]


@dataclass(frozen=True)
class System:
    """Answers from a network, a mean or a vote. A vote needs no decoder, and the others do."""

    scorer: Backend | Average | Vote
    decoding: Decoding = field(default_factory=lambda: Decoding(None))

    @property
    def task(self) -> Task:
        return self.scorer.task

    @property
    def threshold(self) -> float:
        if isinstance(self.scorer, Vote):
            return fmean(member.threshold for member in self.scorer.members)
        return cast(ThresholdDecoder, self.decoding.decoder).threshold

    def with_decoder(self, decoder: ThresholdDecoder) -> "System":
        if isinstance(vote := self.scorer, Vote):
            return replace(
                self, scorer=Vote([x.with_decoder(decoder) for x in vote.members], vote.k)
            )
        return replace(self, decoding=replace(self.decoding, decoder=decoder))

    def with_word_lists(self, lists: WordLists) -> "System":
        word_lists = (*self.decoding.word_lists, lists)
        return replace(self, decoding=replace(self.decoding, word_lists=word_lists))

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        task, sees_disguises = self.task, any(x.featurizer.plain_reading for x in backends_of(self))
        posts = self.scorer.score(examples, cached)
        return [self.decoding.apply(post, task, sees_disguises) for post in posts]


def backends_of(part: System | Average | Vote | Backend) -> Iterator[Backend]:
    match part:
        case Backend():
            yield part
        case System(scorer):
            yield from backends_of(scorer)
        case Average(members) | Vote(members):
            for member in members:
                yield from backends_of(member)


def _by_post(
    members: Sequence[System], examples: Sequence[Example], cached: bool
) -> Iterator[tuple[ScoredPost, ...]]:
    return zip(*(member.score(examples, cached) for member in members), strict=True)

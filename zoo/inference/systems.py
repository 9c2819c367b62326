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
from zoo.decoding.policy import FlagOn, Policy
from zoo.decoding.step import Decoding
from zoo.decoding.word_lists import WordLists
from zoo.inference.backends.base import Backend
from zoo.inference.unread import score_readable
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
    """Answers from a network, a mean or a vote. A vote needs no decoder, and the others do.

    Attributes:
        languages: The codes of those that it knows. Empty if it does not say.
        other_languages: The system to which a detector sends the posts in any other.
    """

    scorer: Backend | Average | Vote
    decoding: Decoding = field(default_factory=lambda: Decoding(None))
    languages: tuple[str, ...] = ()
    other_languages: "System | None" = None

    @property
    def task(self) -> Task:
        return self.scorer.task

    @property
    def attributes(self) -> tuple[str, ...]:
        labels = dict.fromkeys(self.task.schema.labels, 0.0)
        return tuple(self.task.attributes_of(ScoredPost(Example("", ""), label_scores=labels)))

    @property
    def threshold(self) -> float:
        if isinstance(self.scorer, Vote):
            return fmean(member.threshold for member in self.scorer.members)
        return cast(ThresholdDecoder, self.decoding.decoder).threshold

    def with_decoder(self, decoder: ThresholdDecoder) -> "System":
        """It takes the place of a policy too."""
        decoding = replace(self.decoding, policy=None)
        if isinstance(vote := self.scorer, Vote):
            members = [member.with_decoder(decoder) for member in vote.members]
            return replace(self, scorer=Vote(members, vote.k), decoding=decoding)
        return replace(self, decoding=replace(decoding, decoder=decoder))

    def with_policy(self, flag_on: FlagOn) -> "System":
        policy = Policy.checked(flag_on, self.attributes, self.threshold)
        return replace(self, decoding=replace(self.decoding, policy=policy))

    def with_word_lists(self, lists: WordLists) -> "System":
        word_lists = (*self.decoding.word_lists, lists)
        return replace(self, decoding=replace(self.decoding, word_lists=word_lists))

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        task, scorer = self.task, self.scorer
        sees_disguises = any(x.featurizer.plain_reading for x in backends_of(scorer))
        if isinstance(scorer, Backend):
            posts = score_readable(scorer, examples, cached)
        else:
            posts = scorer.score(examples, cached)
        return [self.decoding.apply(post, task, sees_disguises) for post in posts]


def ensemble_of(scorer: Average | Vote, decoder: ThresholdDecoder | None = None) -> System:
    """It knows its members' languages, unless one of them does not say."""
    members = scorer.members
    if any(member.decoding.policy or member.other_languages for member in members):
        raise InputError("give flag_on and other_languages to the ensemble, not to its members")
    languages = tuple(dict.fromkeys(code for member in members for code in member.languages))
    return System(scorer, Decoding(decoder), languages if all(x.languages for x in members) else ())


def backends_of(part: System | Average | Vote | Backend) -> Iterator[Backend]:
    match part:
        case Backend():
            yield part
        case System(scorer, other_languages=other):
            yield from backends_of(scorer)
            yield from backends_of(other) if other else ()
        case Average(members) | Vote(members):
            for member in members:
                yield from backends_of(member)


def _by_post(
    members: Sequence[System], examples: Sequence[Example], cached: bool
) -> Iterator[tuple[ScoredPost, ...]]:
    return zip(*(member.score(examples, cached) for member in members), strict=True)

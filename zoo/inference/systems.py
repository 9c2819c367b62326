"""A detector's parts. Each turns posts into scored posts, and together they form a tree."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from statistics import fmean

import numpy as np

from datamodules.attributes import TOXIC_ATTRIBUTES, TOXICITY
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.scored import ScoredPost
from datamodules.text.spans import Range
from ensembles.alignment import finest_words, on_words
from ensembles.calibration import Calibration
from ensembles.methods import mean_post, voted_post, votes_needed
from zoo.decoding.decoders import ThresholdDecoder, around_links, spans_from_flags
from zoo.decoding.postprocessing import PostProcessor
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
class Decoded:
    """Answers from a network's scores, or from a mean's."""

    scorer: Backend | Average
    decoder: ThresholdDecoder
    post_processor: PostProcessor | None = None

    @property
    def task(self) -> Task:
        return self.scorer.task

    @property
    def threshold(self) -> float:
        return self.decoder.threshold

    def at(self, threshold: float) -> "System":
        return replace(self, decoder=ThresholdDecoder(threshold))

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        return list(map(self.decode, self.scorer.score(examples, cached)))

    def decode(self, post: ScoredPost) -> ScoredPost:
        """Fills in the post's answers, and gives it back."""
        self.task.decode(post, self.decoder)
        if self.post_processor is not None:
            self.post_processor.apply(post)
        return post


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

    @property
    def threshold(self) -> float:
        return fmean(member.threshold for member in self.members)

    def at(self, threshold: float) -> "System":
        return replace(self, members=[member.at(threshold) for member in self.members])

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        return [voted_post(x, self.k) for x in _by_post(self.members, examples, cached)]


@dataclass(frozen=True)
class Listed:
    """Words that are always flagged score 1, and those never flagged 0."""

    member: "System"
    lists: WordLists

    @property
    def task(self) -> Task:
        return self.member.task

    @property
    def threshold(self) -> float:
        return self.member.threshold

    def at(self, threshold: float) -> "System":
        return replace(self, member=self.member.at(threshold))

    def score(self, examples: Sequence[Example], cached: bool = False) -> list[ScoredPost]:
        return list(map(self._overrule, self.member.score(examples, cached)))

    @cached_property
    def _reads_plainly(self) -> bool:
        return any(x.featurizer.plain_reading for x in backends_of(self.member))

    def _overrule(self, post: ScoredPost) -> ScoredPost:
        if not (matches := self.lists.find(post.example.text, self._reads_plainly)):
            return post
        models_score = post.score
        post = _with_words_at(post, [place for place, always in matches if always])
        listed, flagged = np.zeros((2, len(post.words)), dtype=np.bool_)
        for place, always in matches:
            if always or _is_whole_words(post, place):
                words = post.words_in(place)
                listed[words], flagged[words] = True, always
        post = replace(post, scores=post.scores * (flagged | ~listed))
        if isinstance(self.member, Decoded):  # a never word may have outshone the others
            self.member.decode(post)
        post.scores[flagged] = 1
        for span in post.spans:
            flagged[post.words_in(span)] |= ~listed[post.words_in(span)]
        post.spans = around_links(post, spans_from_flags(post.words, flagged))
        if TOXICITY in post.label_scores and post.score != models_score:
            post.label_scores = _with_toxicity(post.label_scores, post.score)
        return post


def _with_toxicity(labels: Mapping[str, float], toxicity: float) -> dict[str, float]:
    """Perspective's clients see only attributes, so the word lists must show in them."""
    capped = {name: min(x, toxicity) for name, x in labels.items() if name in TOXIC_ATTRIBUTES}
    return {**labels, **capped, TOXICITY: toxicity}


def _with_words_at(post: ScoredPost, places: Sequence[Range]) -> ScoredPost:
    """A model may read nothing where an entry stands, such as a banned site's name in a link."""
    unread = [place for place in places if not post.scores[post.words_in(place)].size]
    return on_words(post, finest_words([post.words, unread])) if unread else post


def _is_whole_words(post: ScoredPost, place: Range) -> bool:
    """Otherwise to allow "ass" would allow "ass-hole", which a model may read as one word."""
    words = post.words_in(place)
    edges = [edge for index in range(len(post.words))[words] for edge in post.words[index]]
    return all(place[0] <= edge <= place[1] for edge in edges)


System = Decoded | Vote | Listed


def backends_of(part: System | Average | Backend) -> Iterator[Backend]:
    match part:
        case Backend():
            yield part
        case Decoded(inner) | Listed(inner):
            yield from backends_of(inner)
        case Average(members) | Vote(members):
            for member in members:
                yield from backends_of(member)


def _by_post(
    members: Sequence[System], examples: Sequence[Example], cached: bool
) -> Iterator[tuple[ScoredPost, ...]]:
    return zip(*(member.score(examples, cached) for member in members), strict=True)

"""The detector: texts in, predictions out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from statistics import fmean
from typing import Literal

import zoo
from datamodules.chunks import MAX_CHARACTERS, in_chunks, too_long
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.storage import written_path
from datamodules.scored import ScoredPost
from datamodules.text.spans import Range
from ensembles.methods import votes_needed
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.step import Decoding
from zoo.decoding.word_lists import WordLists
from zoo.inference.bundle import system_checksum
from zoo.inference.prediction import Prediction, Span
from zoo.inference.systems import Average, System, Vote

Method = Literal["intersection", "union", "vote", "mean"]


class Detector:
    """Comes from `zoo.load` or `zoo.combine`. It can be pickled, weights and all.

    Attributes:
        task: "spans" or "labels".
        marks_words: Whether its predictions have spans.
        picks_class: Whether it gives a post the likeliest of several classes, and flags nothing.
        full_task: Internal: the `Task`, with its kinds and labels.
    """

    def __init__(self, system: System) -> None:
        self._system, self.full_task = system, system.task
        self.task: str = self.full_task.name
        self.marks_words: bool = self.full_task.marks_words
        self.picks_class: bool = self.full_task.schema.exclusive and not self.marks_words

    @property
    def attributes(self) -> tuple[str, ...]:
        """The names in each prediction's `attributes`."""
        labels = dict.fromkeys(self.full_task.schema.labels, 0.0)
        return tuple(self.full_task.attributes_of(ScoredPost(Example("", ""), label_scores=labels)))

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds that its spans can have."""
        return self.full_task.schema.kinds

    @cached_property
    def version(self) -> str:
        """A short checksum of the weights, the threshold and the word lists."""
        return system_checksum(self._system)[:12]

    @property
    def threshold(self) -> float:
        """For a vote, the mean of its members'."""
        return self._system.threshold

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        """One prediction for each text, in order."""
        return list(self.stream(list(_checked(texts))))

    def stream(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """The same in constant memory, reading up to a few thousand texts ahead."""
        return map(self._prediction, self.scored_posts(texts))

    def scored_posts(self, texts: Iterable[str], cached: bool = False) -> Iterator[ScoredPost]:
        """Internal: what predictions are made from. `cached` keeps frozen features on disk."""
        for chunk in in_chunks(_checked(texts), len):
            yield from self._system.score([Example("", text) for text in chunk], cached)

    def with_options(
        self,
        *,
        threshold: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
    ) -> "Detector":
        """A detector on the same weights. This one stays as it is.

        Args:
            threshold: Flag what scores at least this, in place of the tuned decoder.
            always: Words or phrases to flag whatever they score.
            never: Words or phrases not to flag.
        """
        system = self._system
        if threshold is not None:
            if self.picks_class:
                raise InputError("this model picks the likeliest class, so it takes no threshold")
            checked = ThresholdDecoder(threshold).threshold
            system = system.with_decoder(ThresholdDecoder(float(checked)))
        if lists := WordLists(always, never):
            if not self.marks_words:
                raise InputError("a classifier marks no words, so it takes no always or never")
            system = system.with_word_lists(lists)
        return Detector(system)

    def save(self, folder: str | os.PathLike[str], *, int8: bool = False) -> None:
        """Write a bundle, with this detector's options, to a new or empty folder."""
        from zoo.inference.export import export

        export(self._system, written_path(Path(folder).expanduser()), int8)

    def _prediction(self, post: ScoredPost) -> Prediction:
        text, task = post.example.text, self.full_task
        spans = tuple(_span(post, span) for span in post.spans)
        return Prediction(text, post.score, spans, task.label_of(post), task.attributes_of(post))


def _span(post: ScoredPost, span: Range) -> Span:
    score = max(post.scores[post.words_in(span)].tolist(), default=0.0)
    return Span(*span, post.example.text[slice(*span)], score, post.kind_of(span))


def combine(
    detectors: Sequence[Detector | str | os.PathLike[str]], method: Method, k: int | None = None
) -> Detector:
    """An ensemble of detectors, or of whatever `zoo.load` takes, such as trained models' names.

    A vote needs `k` members, by default a majority. The mean is of raw scores, at the mean of the
    members' thresholds. For a calibrated one, load the run folder that
    `toxic-zoo ensemble --method mean` writes.
    """
    kinds = (Detector, str, os.PathLike)
    if isinstance(detectors, str) or not all(isinstance(x, kinds) for x in detectors):
        raise InputError("an ensemble needs a list of detectors, names or paths")
    needed = votes_needed(method, len(detectors), k)
    members = [(x if isinstance(x, Detector) else zoo.load(x))._system for x in detectors]
    if needed is not None:
        return Detector(System(Vote(members, needed)))
    threshold = fmean(member.threshold for member in members)
    return Detector(System(Average(members), Decoding(ThresholdDecoder(threshold))))


def _checked(texts: Iterable[str]) -> Iterator[str]:
    if isinstance(texts, str | bytes):
        raise InputError("pass a list of texts, as in predict([text])")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"text {index} is {text!r:.40}, which is no string")
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"text {index} {too_long(text)}")
        yield text

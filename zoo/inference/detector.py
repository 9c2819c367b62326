"""The detector: texts in, predictions out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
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
from zoo.decoding.policy import FlagOn, Policy
from zoo.decoding.word_lists import WordLists
from zoo.inference.bundles.manifest import system_checksum
from zoo.inference.prediction import Prediction, Span
from zoo.inference.second_model import joined, require_fitting
from zoo.inference.systems import Average, System, Vote, backends_of, ensemble_of
from zoo.inference.unread import UnreadPost, as_read
from zoo.text.languages import check_languages, foreign_language, likeliest_language

Method = Literal["intersection", "union", "vote", "mean"]
ANY_LANGUAGE = "any"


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
        self._other = Detector(system.other_languages) if system.other_languages else None

    @cached_property
    def attributes(self) -> tuple[str, ...]:
        """The names in each prediction's `attributes`."""
        return self._system.attributes

    @property
    def kinds(self) -> tuple[str, ...]:
        """The kinds that its spans can have."""
        return self.full_task.schema.kinds

    @cached_property
    def version(self) -> str:
        """A short checksum of the weights and the options."""
        return system_checksum(self._system)[:12]

    @property
    def threshold(self) -> float:
        """For a vote, the mean of its members'."""
        return self._system.threshold

    @property
    def flag_on(self) -> dict[str, float]:
        """The attributes that alone flag a post, with their thresholds. Empty by default."""
        policy = self._system.decoding.policy
        return dict(policy.thresholds) if policy else {}

    @property
    def languages(self) -> tuple[str, ...]:
        """The codes of those that it reads. Empty if a model does not say, and so takes any."""
        own = self._system.languages
        if self._other is None:
            return own
        return self._other.languages and tuple(dict.fromkeys(own + self._other.languages))

    @property
    def is_light(self) -> bool:
        """Internal: whether it gains more from processes than from threads."""
        return all(backend.is_light for backend in backends_of(self._system))

    @property
    def starts_light(self) -> bool:
        """Internal: the same, apart from any model for other languages."""
        return all(backend.is_light for backend in backends_of(self._system.scorer))

    def language_of(self, text: str) -> str | None:
        """The post's language if it is clearly foreign, or else the likeliest of the model's."""
        return likeliest_language(text, self.languages or self._system.languages)

    def needs_second_model(self, text: str) -> bool:
        """Internal: whether the post would go to the model for other languages."""
        return bool(self._other and foreign_language(text, self._system.languages))

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        """One prediction for each text, in order."""
        return list(self.stream(list(_checked(texts))))

    def stream(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """The same in constant memory, reading up to a few thousand texts ahead."""
        for chunk in in_chunks(_checked(texts), len):
            yield from self._answers(chunk)

    def scored_posts(self, texts: Iterable[str], cached: bool = False) -> Iterator[ScoredPost]:
        """Internal: the scores of each whole post, in any language. `cached` keeps features."""
        for chunk in in_chunks(_checked(texts), len):
            yield from self._system.score([Example("", text) for text in chunk], cached)

    def with_options(
        self,
        *,
        threshold: float | None = None,
        always: Iterable[str] = (),
        never: Iterable[str] = (),
        flag_on: FlagOn | None = None,
        languages: Iterable[str] | None = None,
        other_languages: "Detector | str | os.PathLike[str] | None" = None,
    ) -> "Detector":
        """A detector on the same weights. This one stays as it is.

        Args:
            threshold: Flag what scores at least this, in place of the tuned decoder.
            always: Words or phrases to flag whatever they score.
            never: Words or phrases not to flag.
            flag_on: Flag by these attributes alone, each from its threshold: {"threat": 0.6}.
            languages: The codes of those that the model knows, in place of its own, or "any".
            other_languages: A second model, for the posts that this one cannot read. It gets the
                same `flag_on` and word lists, and any threshold that is given from now on.
        """
        if threshold is not None and flag_on is not None:
            raise InputError("flag_on has its own thresholds; give it or a threshold, not both")
        system, other = self._system, self._other
        if languages is not None:
            system = replace(system, languages=_language_codes(languages), other_languages=None)
            other = other if system.languages else None
        if other_languages is not None:
            other = _loaded(other_languages)
            require_fitting(system, other._system)
            for own in system.decoding.word_lists if other.marks_words else ():
                other = Detector(other._system.with_word_lists(own))
            if threshold is None and flag_on is None:
                flag_on = self.flag_on or None
        if (lists := WordLists(always, never)) and not self.marks_words:
            raise InputError("a classifier marks no words, so it takes no always or never")
        system = Detector(system)._decoding_by(threshold, flag_on, lists)
        if other is None:
            return Detector(system)
        try:
            second = other._decoding_by(threshold, flag_on, lists)
        except InputError as error:
            raise InputError(f"other_languages: {error}") from None
        return Detector(replace(system, other_languages=second))

    def save(self, folder: str | os.PathLike[str], *, int8: bool = False) -> None:
        """Write a bundle, with this detector's options, to a new or empty folder."""
        from zoo.inference.bundles.export import export

        export(self._system, written_path(Path(folder).expanduser()), int8)

    def _decoding_by(
        self, threshold: float | None, flag_on: FlagOn | None, lists: WordLists
    ) -> System:
        system = self._system
        if self.picks_class and (threshold is not None or flag_on is not None):
            raise InputError("this model picks the likeliest class, so it takes no threshold")
        if threshold is not None:
            checked = ThresholdDecoder(threshold).threshold
            system = system.with_decoder(ThresholdDecoder(float(checked)))
        if flag_on is not None:
            system = system.with_policy(flag_on)
        return system.with_word_lists(lists) if lists and self.marks_words else system

    def _answers(self, texts: Sequence[str]) -> list[Prediction]:
        predictions = list(map(self._prediction, self._read(texts)))
        if self._other is None:
            return predictions
        theirs = self._other.stream([x.text for x in predictions if not x.understood])
        return [x if x.understood else joined(x, next(theirs)) for x in predictions]

    def _read(self, texts: Sequence[str]) -> list[ScoredPost]:
        """By the first model, which scores only what it can read."""
        return self._system.score([as_read(text, self._system.languages) for text in texts])

    def _prediction(self, post: ScoredPost) -> Prediction:
        task, understood = self.full_task, not isinstance(post.example, UnreadPost)
        spans = tuple(_span(post, span) for span in post.spans)
        label, attributes = task.label_of(post), task.attributes_of(post)
        flagged_by = self._flagged_by(post)
        return Prediction(
            post.example.text, post.score, spans, label, attributes, flagged_by, understood
        )

    def _flagged_by(self, post: ScoredPost) -> tuple[str, ...]:
        """A post that has no span, or from a classifier no label, is flagged by nothing."""
        is_flagged = post.spans if self.marks_words else post.labels
        if not is_flagged or self.full_task.schema.exclusive:
            return ()
        if self.marks_words:
            return tuple(self._policy.reached(post.label_scores))
        named = filter(post.labels.__contains__, self.attributes)
        return tuple(sorted(named, key=post.label_scores.__getitem__, reverse=True))

    @cached_property
    def _policy(self) -> Policy:
        """Without a site's own, each attribute counts from the model's threshold."""
        return Policy(self.flag_on or dict.fromkeys(self.attributes, self.threshold))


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
    members = [_loaded(x)._system for x in detectors]
    if needed is not None:
        return Detector(ensemble_of(Vote(members, needed)))
    threshold = fmean(member.threshold for member in members)
    return Detector(ensemble_of(Average(members), ThresholdDecoder(threshold)))


def _loaded(source: Detector | str | os.PathLike[str]) -> Detector:
    return source if isinstance(source, Detector) else zoo.load(source)


def _language_codes(languages: Iterable[str]) -> tuple[str, ...]:
    given = [languages] if isinstance(languages, str) else languages
    codes = tuple(dict.fromkeys(str(code).lower() for code in given))
    if ANY_LANGUAGE in codes:
        return ()
    check_languages(codes)
    return codes


def _checked(texts: Iterable[str]) -> Iterator[str]:
    if isinstance(texts, str | bytes):
        raise InputError("pass a list of texts, as in predict([text])")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"text {index} is {text!r:.40}, which is no string")
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"text {index} {too_long(text)}")
        yield text

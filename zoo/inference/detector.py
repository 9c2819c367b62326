"""The detector: texts in, predictions out."""

import os
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Literal

import numpy as np

from datamodules.chunks import MAX_CHARACTERS, in_chunks, too_long
from datamodules.errors import InputError
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.word_lists import WordLists
from zoo.inference.prediction import Prediction, Span
from zoo.inference.systems import Average, Decoded, Listed, Reading, System, Vote, networks_of
from zoo.tasks import Task

Method = Literal["intersection", "union", "vote", "mean"]


class Detector:
    """Comes from `zoo.load` or `zoo.combine`. `task` is "spans" or "labels"."""

    def __init__(self, system: System) -> None:
        self._system = system
        self.task: Task = next(networks_of(system)).task

    @property
    def threshold(self) -> float:
        """For a vote, the mean of its members'."""
        return self._system.threshold

    def predict(self, texts: Iterable[str]) -> list[Prediction]:
        """One prediction for each text, in order."""
        return list(self.stream(list(_checked(texts))))

    def stream(self, texts: Iterable[str]) -> Iterator[Prediction]:
        """The same in constant memory, reading up to a few thousand texts ahead."""
        for chunk in in_chunks(_checked(texts), len):
            yield from map(self._prediction, chunk, self._system.read(chunk))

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
            if not 0 <= threshold <= 1:
                raise InputError(f"the threshold must lie between 0 and 1, not {threshold}")
            system = system.at(float(threshold))
        if lists := WordLists(always, never):
            if self.task == "labels":
                raise InputError("a classifier marks no words, so it takes no always or never")
            system = Listed(system, lists)
        return Detector(system)

    def save(self, folder: str | os.PathLike[str], *, int8: bool = False) -> None:
        """Write a bundle, with this detector's options, to a new or empty folder."""
        from zoo.inference.export import export

        export(self._system, Path(folder).expanduser(), int8)

    def _prediction(self, text: str, reading: Reading) -> Prediction:
        scores = reading.scores.tolist()
        score = max(scores, default=0.0)
        if self.task == "labels":
            return Prediction(text, score, label="OFF" if reading.spans else "NOT")
        if not reading.spans:
            return Prediction(text, score)
        spans = (
            Span(start, end, text[start:end], max(scores[words], default=0.0))
            for (start, end), words in zip(reading.spans, reading.words_in_spans(), strict=True)
        )
        return Prediction(text, score, tuple(spans))


def combine(detectors: Sequence[Detector], method: Method, k: int | None = None) -> Detector:
    """An ensemble. A vote needs `k` members, by default a majority.

    The mean is of raw scores, at the mean of the members' thresholds. For a calibrated one, load
    the run folder that `toxic-zoo ensemble --method mean` writes.
    """
    if not detectors or not all(isinstance(member, Detector) for member in detectors):
        raise InputError("an ensemble needs a list of detectors, each from zoo.load")
    if len({member.task for member in detectors}) > 1:
        raise InputError("taggers and classifiers cannot be in one ensemble")
    if k is not None and method != "vote":
        raise InputError("k goes with the method vote")
    members = [member._system for member in detectors]
    if method == "mean":
        threshold = float(np.mean([member.threshold for member in members]))
        return Detector(Decoded(Average(members), ThresholdDecoder(threshold)))
    return Detector(Vote(members, votes_needed(method, k, len(members))))


def votes_needed(method: str, k: int | None, members: int) -> int:
    needed = {"intersection": members, "union": 1, "vote": members // 2 + 1 if k is None else k}
    if method not in needed:
        raise InputError(f"the method must be {', '.join(needed)} or mean, not {method!r}")
    if not 1 <= needed[method] <= members:
        raise InputError(f"k must lie between 1 and the {members} members, not {k}")
    return needed[method]


def _checked(texts: Iterable[str]) -> Iterator[str]:
    if isinstance(texts, str | bytes):
        raise InputError("pass a list of texts, as in predict([text])")
    for index, text in enumerate(texts):
        if not isinstance(text, str):
            raise InputError(f"text {index} is {text!r:.40}, which is no string")
        if len(text) > MAX_CHARACTERS:
            raise InputError(f"text {index} {too_long(text)}")
        yield text

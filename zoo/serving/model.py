"""The served model: a detector with a name, and lanes that keep slow requests from quick ones."""

from collections.abc import Callable, Sequence
from typing import TypeVar, cast

from datamodules.chunks import MAX_CHARACTERS, too_long
from zoo.inference.detector import Detector
from zoo.inference.prediction import Prediction
from zoo.serving.batcher import Batcher
from zoo.serving.errors import Refusal
from zoo.serving.jobs import Job, Options
from zoo.serving.metrics import Metrics
from zoo.serving.side_process import SideProcess

T = TypeVar("T")

_SMALL_JOB, _LONG_JOB = 5_000, 50_000  # the most characters in each
_FOREIGN_POST = "Dieser Satz lädt die Spracherkennung."


class ServedModel:
    def __init__(self, detector: Detector, name: str) -> None:
        self.detector = detector
        self.identity = {"name": name, "version": detector.version}
        self.metrics = Metrics(self.identity)
        self._small = Batcher(detector, quick=detector.starts_light)
        self._long = Batcher(detector, quick=False)
        self._foreign, self._huge = Batcher(detector, quick=False), SideProcess(detector)
        detector.language_of(_FOREIGN_POST)  # or the first such post would stall the server

    async def answer(
        self, texts: Sequence[str], options: Options, render: Callable[[list[Prediction]], T]
    ) -> T:
        """What `render` makes of the texts' predictions."""
        job = Job(texts, options, render)
        if (size := job.size) <= _LONG_JOB:
            outcome = await self._lane(texts, size).run(job, size)
        else:
            for index, text in enumerate(texts):
                if len(text) > MAX_CHARACTERS:
                    raise Refusal(413, f"text {index} {too_long(text)}")
            outcome = await self._huge.run(job)
        if isinstance(outcome, Refusal):
            raise outcome
        self.metrics.count_posts(outcome.verdicts)
        return cast(T, outcome.answer)

    def _lane(self, texts: Sequence[str], size: int) -> Batcher:
        if size > _SMALL_JOB:
            return self._long
        return self._foreign if any(map(self.detector.needs_second_model, texts)) else self._small

    def close(self) -> None:
        self._huge.stop()

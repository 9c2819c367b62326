"""Runs the detector in a thread, on all the requests that arrived while it was busy."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from datamodules.chunks import MAX_CHARACTERS, in_chunks, too_long
from datamodules.errors import InputError
from zoo.inference.detector import Detector
from zoo.inference.prediction import Prediction
from zoo.serving.errors import Refusal

log = logging.getLogger(__name__)

_TURNS_TO_READ = 3
_SMALL_BATCH = 12_000  # characters: some milliseconds of the built-in model


class Options(NamedTuple):
    threshold: float | None = None
    always: tuple[str, ...] = ()
    never: tuple[str, ...] = ()


class _Job(NamedTuple):
    texts: Sequence[str]
    answer: "asyncio.Future[list[Prediction]]"


class Batcher:
    """A `quick` detector answers a small batch in less time than handing it to the thread costs."""

    def __init__(self, detector: Detector, quick: bool) -> None:
        self.detector, self._quick = detector, quick
        self._waiting: dict[Options, list[_Job]] = defaultdict(list)
        self._worker: asyncio.Task[None] | None = None

    async def predict(self, texts: Sequence[str], options: Options) -> list[Prediction]:
        for index, text in enumerate(texts):  # or it would fail the others in its batch
            if len(text) > MAX_CHARACTERS:
                raise Refusal(413, f"text {index} {too_long(text)}")
        job = _Job(texts, asyncio.get_running_loop().create_future())
        self._waiting[options].append(job)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await job.answer

    async def _work(self) -> None:
        while self._waiting:
            await self._take_in_arrivals()
            options = next(iter(self._waiting))
            for jobs in in_chunks(self._waiting.pop(options), lambda x: sum(map(len, x.texts))):
                await self._answer(jobs, options)

    async def _take_in_arrivals(self) -> None:
        """Let the event loop read the requests that are at the door. It waits for no others."""
        seen = 0
        while seen < (seen := sum(map(len, self._waiting.values()))):
            for _ in range(_TURNS_TO_READ):
                await asyncio.sleep(0)

    async def _answer(self, jobs: Sequence[_Job], options: Options) -> None:
        texts = [text for job in jobs for text in job.texts]
        size = sum(len(text) + 1 for text in (*texts, *options.always, *options.never))
        if self._quick and size <= _SMALL_BATCH:
            found = self._detect(texts, options)
        else:
            found = await asyncio.to_thread(self._detect, texts, options)
        if isinstance(found, Refusal):
            for job in jobs:
                if not job.answer.cancelled():
                    job.answer.set_exception(found)
            return
        remaining = iter(found)
        for job in jobs:
            own = list(islice(remaining, len(job.texts)))
            if not job.answer.cancelled():
                job.answer.set_result(own)

    def _detect(self, texts: Sequence[str], options: Options) -> list[Prediction] | Refusal:
        try:
            return self.detector.with_options(**options._asdict()).predict(texts)
        except InputError as error:
            return Refusal(422, str(error))
        except Exception as error:
            log.error(
                "The detector failed with %s", type(error).__name__
            )  # messages may quote text
            return Refusal(500, "the detector failed")

"""Runs jobs together: those that arrived while the detector was busy."""

import asyncio
from collections import defaultdict, deque
from typing import NamedTuple

from zoo.inference.detector import Detector
from zoo.serving.errors import Refusal
from zoo.serving.jobs import Job, Options, Outcome, run_jobs

_TURNS_TO_READ = 3
# In characters. A quick batch holds up the event loop, for some milliseconds.
_QUICK_BATCH, _THREAD_BATCH = 12_000, 64_000


class _Waiting(NamedTuple):
    job: Job
    size: int
    outcome: "asyncio.Future[Outcome | Refusal]"


class Batcher:
    """A `quick` detector answers a batch in less time than handing it to a thread costs."""

    def __init__(self, detector: Detector, quick: bool) -> None:
        self._detector, self._quick = detector, quick
        self._waiting: dict[Options, deque[_Waiting]] = defaultdict(deque)
        self._worker: asyncio.Task[None] | None = None

    async def run(self, job: Job, size: int) -> Outcome | Refusal:
        """If this is cancelled before the job's turn, the job is dropped."""
        waiting = _Waiting(job, size, asyncio.get_running_loop().create_future())
        self._waiting[job.options].append(waiting)
        if self._worker is None or self._worker.done():
            self._worker = asyncio.create_task(self._work())
        return await waiting.outcome

    async def _work(self) -> None:
        while self._waiting:
            await self._take_in_arrivals()
            if batch := self._next_batch():
                await self._answer(batch)

    async def _take_in_arrivals(self) -> None:
        """Let the event loop read the requests that are at the door. It waits for no others."""
        seen = 0
        while seen < (seen := sum(map(len, self._waiting.values()))):
            for _ in range(_TURNS_TO_READ):
                await asyncio.sleep(0)

    def _next_batch(self) -> list[_Waiting]:
        """Jobs with the same options. Those left over go behind the jobs with other options."""
        options = next(iter(self._waiting))
        queue, batch = self._waiting.pop(options), []
        room = _QUICK_BATCH if self._quick else _THREAD_BATCH
        while queue and room > 0:
            if not (waiting := queue.popleft()).outcome.cancelled():
                batch.append(waiting)
                room -= waiting.size
        if queue:
            self._waiting[options] = queue
        return batch

    async def _answer(self, batch: list[_Waiting]) -> None:
        jobs = [waiting.job for waiting in batch]
        if self._quick:
            outcomes = run_jobs(self._detector, jobs)
        else:
            outcomes = await asyncio.to_thread(run_jobs, self._detector, jobs)
        for waiting, outcome in zip(batch, outcomes, strict=True):
            if not waiting.outcome.cancelled():
                waiting.outcome.set_result(outcome)

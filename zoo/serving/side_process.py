"""Runs huge jobs, one at a time, on a copy of the detector in another process.

A thread would not do: it takes Python's lock from the small requests, and it cannot be stopped.
"""

import asyncio
import logging

from zoo.inference.detector import Detector
from zoo.inference.detector_process import DetectorProcess
from zoo.logs import show_server_logs
from zoo.serving.errors import Refusal
from zoo.serving.jobs import Job, Outcome, run_jobs

log = logging.getLogger(__name__)

_NICER_BY = 10


class SideProcess:
    """The process starts with the first job, and again after one was dropped or failed."""

    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._turn = asyncio.Lock()
        self._process: DetectorProcess[Job, Outcome | Refusal] | None = None

    async def run(self, job: Job) -> Outcome | Refusal:
        """If this is cancelled, the job is dropped, even halfway through."""
        async with self._turn:
            try:
                if self._process is None or not self._process.is_alive():
                    self._process = DetectorProcess(_run_job, _NICER_BY)
                    await asyncio.to_thread(self._process.load, self._detector)
                process = self._process
                await asyncio.to_thread(process.send, job)
                return await asyncio.to_thread(process.receive)
            except asyncio.CancelledError:
                self.stop()
                raise
            except Exception as error:  # as when the system ends a process for its memory
                self.stop()
                log.error("The side process failed with %s", type(error).__name__)
                return Refusal(503, "the process for large requests ended; try again")

    def stop(self) -> None:
        if self._process is not None:
            self._process.stop()
            self._process = None


def _run_job(detector: Detector, job: Job) -> Outcome | Refusal:
    show_server_logs()
    return run_jobs(detector, [job])[0]

"""Runs huge jobs, one at a time, on a copy of the detector in another process.

A thread would not do: it takes Python's lock from the small requests, and it cannot be stopped.
"""

import asyncio
import logging
import multiprocessing
import os
import pickle
import signal
import sys
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess

from zoo.inference.detector import Detector
from zoo.logs import show_server_logs
from zoo.serving.errors import Refusal
from zoo.serving.jobs import Job, Outcome, run_jobs

log = logging.getLogger(__name__)

_NICER_BY = 10
_STOP_SIGNALS = {signal.SIGINT, signal.SIGTERM}


class SideProcess:
    """The process starts with the first job, and again after one was dropped or failed."""

    def __init__(self, detector: Detector) -> None:
        self._detector = detector
        self._turn = asyncio.Lock()
        self._process: BaseProcess | None = None
        self._pipe: Connection

    async def run(self, job: Job) -> Outcome | Refusal:
        """If this is cancelled, the job is dropped, even halfway through."""
        async with self._turn:
            try:
                if self._process is None or not self._process.is_alive():
                    self._start()
                    await asyncio.to_thread(_send, self._pipe, self._detector)
                return await asyncio.to_thread(_ask, self._pipe, job)
            except asyncio.CancelledError:
                self.stop()
                raise
            except Exception as error:  # as when the system ends a process for its memory
                self.stop()
                log.error("The side process failed with %s", type(error).__name__)
                return Refusal(503, "the process for large requests ended; try again")

    def stop(self) -> None:
        if self._process is not None:
            self._process.kill()
            self._process = None

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would break the back end's threads
        self._pipe, theirs = context.Pipe()
        with theirs:
            process = context.Process(target=_answer_jobs, args=(theirs,), daemon=True)
            _start_in_background(process)
        self._process = process


def _start_in_background(process: BaseProcess) -> None:
    """At a low priority, and deaf to a signal for the whole group: the server says when to stop.

    Both hold from the first moment, since its imports take a while.
    """
    if sys.platform == "win32":
        return process.start()
    resource_tracker.ensure_running()  # its first start would unblock the signals
    before = signal.pthread_sigmask(signal.SIG_BLOCK, _STOP_SIGNALS)
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    assert process.pid
    os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + _NICER_BY)


def _send(pipe: Connection, detector: Detector) -> None:
    # The pipe's own pickler would move torch's weights to shared memory, which containers limit.
    pipe.send_bytes(pickle.dumps(detector))


def _ask(pipe: Connection, job: Job) -> Outcome | Refusal:
    pipe.send(job)
    outcome: Outcome | Refusal = pipe.recv()
    return outcome


def _answer_jobs(pipe: Connection) -> None:
    """Until the server closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which cannot block it
    show_server_logs()
    with suppress(EOFError, ConnectionError):
        detector = pickle.loads(pipe.recv_bytes())
        while True:
            (outcome,) = run_jobs(detector, [pipe.recv()])
            pipe.send(outcome)

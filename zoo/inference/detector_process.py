"""A copy of a detector in another process, which does one job at a time."""

import multiprocessing
import os
import pickle
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Generic, TypeVar

from zoo.inference.detector import Detector

Job = TypeVar("Job")
Answer = TypeVar("Answer")


class DetectorProcess(Generic[Job, Answer]):
    """Starts at once. Give it its detector with `load`, then `send` and `receive` in turn.

    If the process is lost, those raise EOFError or OSError.
    """

    def __init__(self, work: Callable[[Detector, Job], Answer], nicer_by: int = 0) -> None:
        context = multiprocessing.get_context("spawn")  # a fork would break the back end's threads
        self._pipe, theirs = context.Pipe()
        with theirs:
            self._process = context.Process(target=_do_jobs, args=(theirs, work), daemon=True)
            _start_in_background(self._process, nicer_by)

    def load(self, detector: Detector) -> None:
        # The pipe's pickler would move torch's weights to shared memory, which containers limit.
        self._pipe.send_bytes(pickle.dumps(detector))

    def send(self, job: Job) -> None:
        self._pipe.send(job)

    def receive(self) -> Answer:
        answer: Answer = self._pipe.recv()
        return answer

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def stop(self) -> None:
        """At once, even halfway through a job."""
        self._process.kill()


def _start_in_background(process: BaseProcess, nicer_by: int) -> None:
    """At its priority, and deaf to a signal for the whole group: its parent says when to stop.

    Both hold from the first moment, since its imports take a while.
    """
    if sys.platform == "win32":
        return process.start()
    resource_tracker.ensure_running()  # its first start would unblock the signals
    stops = {signal.SIGINT, signal.SIGTERM, signal.SIGHUP}
    before = signal.pthread_sigmask(signal.SIG_BLOCK, stops)
    try:
        process.start()
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
    assert process.pid
    os.setpriority(os.PRIO_PROCESS, process.pid, os.nice(0) + nicer_by)


def _do_jobs(pipe: Connection, work: Callable[[Detector, Job], Answer]) -> None:
    """Until the parent closes the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # for Windows, which cannot block it
    with suppress(EOFError, OSError):
        detector = pickle.loads(pipe.recv_bytes())
        while True:
            pipe.send(work(detector, pipe.recv()))

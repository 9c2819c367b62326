"""Several server processes on one port."""

import gc
import logging
import multiprocessing
import os
import signal
import socket
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from multiprocessing.connection import wait
from multiprocessing.process import BaseProcess

from starlette.types import ASGIApp

from datamodules.errors import InputError
from zoo.serving.metrics import SHARED_FOLDER_VARIABLE
from zoo.serving.server import SECONDS_TO_EXIT, Server
from zoo.serving.settings import Limits

log = logging.getLogger(__name__)


def run_workers(
    count: int, make_app: Callable[[], ASGIApp], limits: Limits, listener: socket.socket
) -> None:
    """Until a signal comes. A worker that is killed is replaced; one that fails stops them all."""
    context = multiprocessing.get_context("spawn")
    workers: list[BaseProcess] = []

    def start_one() -> None:
        worker = context.Process(target=_work, args=(make_app, limits, listener))
        worker.start()
        workers.append(worker)

    gc.collect()  # this process serves nothing, so it can free any model that it tried
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    with tempfile.TemporaryDirectory(prefix="toxic-zoo-metrics-") as folder:
        os.environ[SHARED_FOLDER_VARIABLE] = folder
        try:
            for _ in range(count):
                start_one()
            while True:
                status = _wait_for_an_exit(workers)
                if status > 0:
                    raise InputError("a worker failed; run without --workers to see why")
                log.warning("A worker ended with status %d; starting another", status)
                start_one()
        finally:
            listener.close()
            _stop(workers, limits.shutdown_seconds + SECONDS_TO_EXIT)


def _wait_for_an_exit(workers: list[BaseProcess]) -> int:
    """Takes that worker off the list, and gives its status: below 0 if a signal killed it."""
    ended = wait([worker.sentinel for worker in workers])
    worker = next(x for x in workers if x.sentinel in ended)
    worker.join()
    workers.remove(worker)
    return worker.exitcode or 0


def _stop(workers: Sequence[BaseProcess], seconds: float) -> None:
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    deadline = time.monotonic() + seconds
    for worker in workers:
        worker.terminate()
    for worker in workers:
        worker.join(max(0, deadline - time.monotonic()))
        worker.kill()


def _work(make_app: Callable[[], ASGIApp], limits: Limits, listener: socket.socket) -> None:
    with suppress(KeyboardInterrupt):
        Server(make_app(), limits).run_as_process(listener)

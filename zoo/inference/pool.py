"""Scoring a large file on several cores, with a light model in a process for each."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, contextmanager
from itertools import chain, islice

from datamodules.errors import InputError
from zoo.inference.detector import Detector
from zoo.inference.detector_process import DetectorProcess
from zoo.inference.inputs import Post, PostStream
from zoo.inference.prediction import Prediction

Scored = tuple[list[Post], list[Prediction]]
_Worker = DetectorProcess[list[str], list[Prediction] | InputError]

_MOST_BY_DEFAULT = 4  # each takes its own memory, and a container may see cores that it cannot use
_CHUNKS_TO_REPAY_A_START = 3


def scored_chunks(
    stream: PostStream, detector: Detector, threads: int | None, load: Callable[..., Detector]
) -> Generator[Scored, None, None]:
    """Each chunk with its predictions, in order. Closing this ends any processes.

    `load(threads=1)` gives the same detector for one of them.
    """
    chunks, workers = iter(stream.chunks), 1
    # Reading ahead on a pipe would keep its earlier posts waiting.
    if stream.total is not None and detector.is_light:
        cores = threads or min(os.cpu_count() or 1, _MOST_BY_DEFAULT)
        ahead = list(islice(chunks, cores * _CHUNKS_TO_REPAY_A_START))
        chunks, workers = chain(ahead, chunks), len(ahead) // _CHUNKS_TO_REPAY_A_START
    if workers > 1:
        yield from _in_workers(chunks, load(threads=1), workers)
    else:
        yield from ((posts, detector.predict(x.text for x in posts)) for posts in chunks)


def _in_workers(chunks: Iterator[list[Post]], detector: Detector, count: int) -> Iterator[Scored]:
    busy = deque[tuple[_Worker, list[Post]]]()

    def give_next_chunk(worker: _Worker) -> None:
        if posts := next(chunks, None):
            with _noticing_a_loss():
                worker.send([post.text for post in posts])
            busy.append((worker, posts))

    with ExitStack() as stack:
        workers: list[_Worker] = []
        for _ in range(count):
            workers.append(DetectorProcess(_predict))
            stack.callback(workers[-1].stop)
        for worker in workers:
            with _noticing_a_loss():
                worker.load(detector)
        for worker in workers:
            give_next_chunk(worker)
        while busy:
            worker, posts = busy.popleft()
            with _noticing_a_loss():
                answer = worker.receive()
            if isinstance(answer, InputError):
                raise answer
            give_next_chunk(worker)  # it works on while these results are written
            yield posts, answer


@contextmanager
def _noticing_a_loss() -> Iterator[None]:
    try:
        yield
    except (EOFError, OSError) as error:
        cause = "a scoring process ended, perhaps for want of memory"
        raise InputError(f"{cause}; --threads 1 starts none") from error


def _predict(detector: Detector, texts: list[str]) -> list[Prediction] | InputError:
    try:
        return detector.predict(texts)
    except InputError as error:
        return error

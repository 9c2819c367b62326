"""A load test on loopback, beside an empty FastAPI route. The client shares the server's cores."""

import asyncio
import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from itertools import cycle

import numpy as np
import psutil

from benchmarks.speed.timing import DATASET, LONG_POSTS, Plan, Row, texts_of

Requests = Iterator[bytes]
Server = tuple[int, psutil.Process]
_CONNECTIONS, _SECONDS = 32, 8
_HUGE_POST = 950_000  # as JSON, just within the default limit on a body
_HEAD = b"POST /v1/detect HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"


def serve(plan: Plan) -> Iterator[Row]:
    posts, seconds = texts_of(DATASET, "test") + texts_of(DATASET, "train"), _SECONDS * plan.scale
    short, huge = _requests(posts), _requests([" ".join(posts)[:_HUGE_POST]])
    with _running("uvicorn", "benchmarks.speed.empty_app:app", "--log-level=warning") as server:
        empty = asyncio.run(_load("an empty route", server, seconds, short))
    yield empty
    with _running("cli", "serve", "--model", plan.model) as server:
        for work, beside in (("one post a request", None), ("beside posts of 1 MB", huge)):
            yield replace(asyncio.run(_load(work, server, seconds, short, beside)), against=empty)
        yield asyncio.run(_load(LONG_POSTS, server, seconds, _requests(plan.long_posts())))


@contextmanager
def _running(*command: str) -> Iterator[Server]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen([sys.executable, "-m", *command, f"--port={port}"]) as server:
        try:
            process = psutil.Process(server.pid)
            while not any(x.status == psutil.CONN_LISTEN for x in process.net_connections()):
                if server.poll() is not None:
                    raise SystemExit(f"{command[0]} did not start")
                time.sleep(0.2)
            yield port, process
        finally:
            server.terminate()


def _requests(posts: Sequence[str]) -> Requests:
    """The posts in turn, each with a number of its own, so that no text is sent twice."""
    for number, quoted in enumerate(cycle([json.dumps(post)[:-1].encode() for post in posts])):
        body = b'{"texts": [%b %d"]}' % (quoted, number)
        yield _HEAD + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


async def _client(port: int, requests: Requests, seconds: float) -> list[tuple[float, bool]]:
    """Each answer's delay and success. HTTP libraries are slower than the empty route."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    answers, end = list[tuple[float, bool]](), time.perf_counter() + seconds
    while (sent := time.perf_counter()) < end or not answers:
        writer.write(next(requests))
        head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 600)
        await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        answers.append((time.perf_counter() - sent, head.startswith(b"HTTP/1.1 200")))
    writer.close()
    return answers


async def _load(
    work: str, server: Server, seconds: float, requests: Requests, beside: Requests | None = None
) -> Row:
    """One more client sends the requests `beside`, of which only the errors count."""
    port, process = server
    await _client(port, requests, seconds / 8)
    other = beside and asyncio.create_task(_client(port, beside, seconds))
    started = time.perf_counter()
    answers = await asyncio.gather(*(_client(port, requests, seconds) for _ in range(_CONNECTIONS)))
    elapsed = time.perf_counter() - started
    delays, succeeded = np.concatenate(answers).T
    errors = np.sum(succeeded == 0) + (sum(not ok for _, ok in await other) if other else 0)
    memory = sum(x.memory_info().rss for x in [process, *process.children(recursive=True)])
    slowest = f"99% within {1000 * np.percentile(delays, 99):,.0f} ms"
    notes = f"{slowest}; {errors} errors; {memory / 1e6:.0f} MB"
    return Row(work, int(succeeded.sum()), elapsed, notes=notes)

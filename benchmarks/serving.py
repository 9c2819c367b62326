"""A load test on loopback: an empty FastAPI route, and our server with and without huge posts."""

import argparse
import asyncio
import json
import re
import socket
import subprocess
import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import count, repeat

import numpy as np
import psutil

from benchmarks.timing import print_table
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits

_CONNECTIONS = 32
_EMPTY_SERVER = ["uvicorn", "benchmarks.empty_app:app", "--log-level=warning"]
_HUGE_BYTES = 990_000  # just within the default limit on a body


@contextmanager
def _running(command: Sequence[str]) -> Iterator[tuple[int, psutil.Process]]:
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


def _request(body: bytes) -> bytes:
    head = b"POST /v1/detect HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    return head + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


def _requests(posts: Sequence[str]) -> Iterator[bytes]:
    """The posts in turn, each with a number of its own, so that no text is sent twice."""
    quoted = [json.dumps(post)[:-1].encode() for post in posts]
    for number in count():
        yield _request(b'{"texts": [%b %d"]}' % (quoted[number % len(quoted)], number))


def _huge_request(posts: Sequence[str]) -> bytes:
    """The posts as one, of about 1 MB."""
    text = json.dumps(" ".join(posts))[:_HUGE_BYTES].rpartition(" ")[0]
    return _request(b'{"texts": [%b"]}' % text.encode())


async def _client(port: int, requests: Iterator[bytes], seconds: float) -> list[tuple[float, bool]]:
    """Each answer's delay and success. HTTP libraries are slower than the empty route."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    answers, end = [], time.perf_counter() + seconds
    while (sent := time.perf_counter()) < end:
        writer.write(next(requests))
        head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 600)
        await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        answers.append((time.perf_counter() - sent, head.startswith(b"HTTP/1.1 200")))
    writer.close()
    return answers


async def _load(
    port: int, server: psutil.Process, posts: Sequence[str], seconds: float, with_huge: bool
) -> tuple[float, list[str]]:
    """The figures are those of the ordinary posts. One more client can send huge ones in turn."""
    requests, huge = _requests(posts), repeat(_huge_request(posts))
    await _client(port, requests, 1)
    large = asyncio.create_task(_client(port, huge, seconds if with_huge else 0))
    clients = asyncio.gather(*(_client(port, requests, seconds) for _ in range(_CONNECTIONS)))
    megabytes = []
    for _ in range(4):
        await asyncio.sleep(seconds / 4)
        processes = [server, *server.children(recursive=True)]
        megabytes.append(f"{sum(x.memory_info().rss for x in processes) / 1e6:.0f}")
    delays, succeeded = np.array([answer for own in await clients for answer in own]).T
    errors = np.sum(succeeded == 0) + sum(not success for _, success in await large)
    slowest = f"{1000 * np.percentile(delays, 99):.1f} ms"
    return len(delays) / seconds, [slowest, str(errors), ", ".join(megabytes)]


def rows(seconds: float, serve_flags: Sequence[str]) -> Iterator[list[str]]:
    semeval = Splits(Gold.SPANS, CorpusStore(), "semeval2021")
    posts = [x.text for x in semeval["test"] + semeval["val"] + semeval["train"]]
    ours, rates = ["cli", "serve", *serve_flags], []
    for name, command, with_huge in [
        ("an empty FastAPI route", _EMPTY_SERVER, False),
        ("toxic-zoo serve", ours, False),
        ("the same, beside posts of 1 MB", ours, True),
    ]:
        with _running(command) as (port, server):
            rate, figures = asyncio.run(_load(port, server, posts, seconds, with_huge))
        rates.append(rate)
        yield [name, f"{rate:,.0f}", f"{rate / rates[0]:.2f}", *figures]


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        "python -m benchmarks.serving",
        description=__doc__,
        epilog="Other flags, such as --model and --workers, go to toxic-zoo serve.",
    )
    parser.add_argument("--seconds", type=float, default=60, help="for each row")
    options, serve_flags = parser.parse_known_args()
    header = ["Server", "Requests/s", "Ratio", "99th percentile", "Errors", "MB after each quarter"]
    print_table(header, rows(options.seconds, serve_flags))

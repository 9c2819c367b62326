"""A load test on loopback: `toxic-zoo serve` beside an empty FastAPI route."""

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
from itertools import count

import numpy as np
import psutil

from benchmarks.timing import print_table
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits

_CONNECTIONS = 32
_SERVERS = {
    "an empty FastAPI route": ["uvicorn", "benchmarks.empty_app:app", "--log-level=warning"],
    "toxic-zoo serve": ["cli", "serve"],
}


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


def _requests(posts: Sequence[str]) -> Iterator[bytes]:
    """The posts in turn, each with a number of its own, so that no text is sent twice."""
    quoted = [json.dumps(post)[:-1].encode() for post in posts]
    head = b"POST /v1/detect HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    for number in count():
        body = b'{"texts": [%b %d"]}' % (quoted[number % len(quoted)], number)
        yield head + b"Content-Length: %d\r\n\r\n%b" % (len(body), body)


async def _client(port: int, requests: Iterator[bytes], seconds: float) -> list[tuple[float, bool]]:
    """Each answer's delay and success. HTTP libraries are slower than the empty route."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    answers, end = [], time.perf_counter() + seconds
    while (sent := time.perf_counter()) < end:
        writer.write(next(requests))
        head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 60)
        await reader.readexactly(int(re.findall(rb"content-length: (\d+)", head)[0]))
        answers.append((time.perf_counter() - sent, head.startswith(b"HTTP/1.1 200")))
    writer.close()
    return answers


async def _load(
    port: int, server: psutil.Process, requests: Iterator[bytes], seconds: float
) -> tuple[float, list[str]]:
    await _client(port, requests, 1)
    clients = asyncio.gather(*(_client(port, requests, seconds) for _ in range(_CONNECTIONS)))
    megabytes = []
    for _ in range(4):
        await asyncio.sleep(seconds / 4)
        megabytes.append(f"{server.memory_info().rss / 1e6:.0f}")
    delays, succeeded = np.array([answer for own in await clients for answer in own]).T
    slowest = f"{1000 * np.percentile(delays, 99):.1f} ms"
    return len(delays) / seconds, [slowest, str(np.sum(succeeded == 0)), ", ".join(megabytes)]


def rows(seconds: float) -> Iterator[list[str]]:
    semeval = Splits(Gold.SPANS, CorpusStore(), "semeval2021")
    posts = [x.text for x in semeval["test"] + semeval["val"] + semeval["train"]]
    rates = []
    for name, command in _SERVERS.items():
        with _running(command) as (port, server):
            rate, figures = asyncio.run(_load(port, server, _requests(posts), seconds))
        rates.append(rate)
        yield [name, f"{rate:,.0f}", f"{rate / rates[0]:.2f}", *figures]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.serving", description=__doc__)
    parser.add_argument("--seconds", type=float, default=60, help="for each server")
    header = ["Server", "Requests/s", "Ratio", "99th percentile", "Errors", "MB after each quarter"]
    print_table(header, rows(parser.parse_args().seconds))

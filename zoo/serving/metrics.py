"""What Prometheus is told. No label comes from a request, so none can hold a user's text."""

import os
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from time import perf_counter

from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    generate_latest,
)
from prometheus_client.multiprocess import MultiProcessCollector
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""Where it is set before a process starts, that process keeps its figures in the folder."""

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
_CLIENT_LEFT = 499  # as nginx has it


class Metrics:
    def __init__(self) -> None:
        self._registry = own = CollectorRegistry()
        self.posts = Counter("toxic_zoo_posts", "Posts scored", registry=own)
        self.flagged = Counter("toxic_zoo_flagged_posts", "Posts flagged", registry=own)
        self.model = Gauge(
            "toxic_zoo_model_info",
            "The model's name and version",
            ["name", "version"],
            registry=own,
            multiprocess_mode="max",
        )
        requests = Counter("toxic_zoo_requests", "POSTs", ["route", "status"], registry=own)
        seconds = Histogram(
            "toxic_zoo_request_seconds", "Time to answer", ["route"], registry=own, buckets=_SECONDS
        )
        # Looking a label up costs more than counting does.
        self.requests, self.seconds = cache(requests.labels), cache(seconds.labels)

    def response(self) -> Response:
        """With several workers, the sum over all of them."""
        registry = self._registry
        if SHARED_FOLDER_VARIABLE in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)


@dataclass
class Meter:
    """Counts and times each POST. Paths that are not among the `routes` count as "other"."""

    app: ASGIApp
    metrics: Metrics
    routes: Collection[str]

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        started, status = perf_counter(), _CLIENT_LEFT

        async def noting_status(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, noting_status)
        except Exception:
            status = 500
            raise
        finally:
            route = scope["path"] if scope["path"] in self.routes else "other"
            self.metrics.requests(route, status).inc()
            self.metrics.seconds(route).observe(perf_counter() - started)

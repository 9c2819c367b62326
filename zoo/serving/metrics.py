"""What Prometheus is told. No label comes from a request, so none can hold a user's text."""

import os
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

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

SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
"""Where it is set before a process starts, that process keeps its figures in the folder."""

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
_SCORES = (0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9, 1)


class Verdict(NamedTuple):
    """What the metrics count of a post. Its `scores` are by attribute."""

    flagged: bool
    understood: bool
    scores: dict[str, float]


class Metrics:
    def __init__(self, identity: dict[str, str]) -> None:
        self._registry = own = CollectorRegistry()
        self._posts = Counter("toxic_zoo_posts", "Posts scored", registry=own)
        self._flagged = Counter("toxic_zoo_flagged_posts", "Posts flagged", registry=own)
        self._unread = Counter("toxic_zoo_unread_posts", "Posts in other languages", registry=own)
        model = Gauge(
            "toxic_zoo_model_info",
            "The model's name and version",
            identity.keys(),
            registry=own,
            multiprocess_mode="max",
        )
        model.labels(**identity).set(1)
        requests = Counter("toxic_zoo_requests", "POSTs", ["route", "status"], registry=own)
        seconds = Histogram(
            "toxic_zoo_request_seconds", "Time to answer", ["route"], registry=own, buckets=_SECONDS
        )
        scores = Histogram(
            "toxic_zoo_score", "The posts' scores", ["attribute"], registry=own, buckets=_SCORES
        )
        # Looking a label up costs more than counting does.
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)
        self._scores = cache(scores.labels)

    def count_request(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def count_posts(self, verdicts: Iterable[Verdict]) -> None:
        for verdict in verdicts:
            self._posts.inc()
            if verdict.flagged:
                self._flagged.inc()
            if verdict.understood:
                for attribute, score in verdict.scores.items():
                    self._scores(attribute).observe(score)
            else:  # its low scores would pass for civil ones
                self._unread.inc()

    def response(self) -> Response:
        """With several workers, the sum over all of them."""
        registry = self._registry
        if SHARED_FOLDER_VARIABLE in os.environ:
            registry = CollectorRegistry()
            MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
        return Response(generate_latest(registry), media_type=CONTENT_TYPE_LATEST)

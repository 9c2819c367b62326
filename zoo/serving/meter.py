"""Times requests, for the metrics and the access log. Neither repeats what a client wrote."""

import logging
from collections.abc import Collection
from dataclasses import dataclass
from http import HTTPMethod
from ipaddress import ip_address
from time import perf_counter

from starlette.types import ASGIApp, Message, Receive, Scope, Send

from zoo.serving.metrics import Metrics

log = logging.getLogger(__name__)

_CLIENT_LEFT = 499  # as nginx has it


@dataclass
class Meter:
    """Counts each POST, and can log every request. A path outside the `routes` is "other"."""

    app: ASGIApp
    metrics: Metrics
    routes: Collection[str]
    access_log: bool

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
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
            self._record(scope, status, perf_counter() - started)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        route = scope["path"] if scope["path"] in self.routes else "other"
        if scope["method"] == "POST":
            self.metrics.count_request(route, status, seconds)
        if self.access_log:
            method = HTTPMethod.__members__.get(scope["method"], "OTHER")
            log.info("%s %s %s %d %.1f ms", _address(scope), method, route, status, 1000 * seconds)


def _address(scope: Scope) -> str:
    """The client's IP address. Behind a proxy it comes from a header, which could hold anything."""
    try:
        return str(ip_address(scope["client"][0].partition("%")[0]))
    except (TypeError, ValueError):
        return "-"

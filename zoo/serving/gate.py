"""What a POST must pass before any work is done: the key, a free place, and the body's size."""

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass
from hmac import compare_digest

from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Receive, Scope, Send

from datamodules.errors import InputError
from zoo.serving.errors import BATCH_PATH, Refusal

_SECONDS_UNWATCHED = 0.05  # most answers come sooner, and watching would slow them


@dataclass(frozen=True)
class Limits:
    max_body_bytes: int = 1_000_000
    max_texts: int = 1000
    max_waiting: int = 256
    upload_seconds: float = 30
    idle_seconds: float = 30
    shutdown_seconds: float = 8

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not value > 0:
                raise InputError(f"{name} must be above 0, not {value}")


def has_key(api_key: str | None, headers: Mapping[str, str], query: str | bytes) -> bool:
    """Whether a request carries the key, if there is one."""
    if api_key is None:
        return True
    given = [
        headers.get("authorization", "").partition(" ")[2],
        headers.get("x-goog-api-key", ""),
        QueryParams(query).get("key", ""),
    ]
    return any(compare_digest(key.encode(errors="replace"), api_key.encode()) for key in given)


def wrong_key() -> Refusal:
    return Refusal(401, "API key not valid; send it as a bearer token, or as ?key=")


@dataclass
class Gate:
    """It also cancels the work for a client that has gone."""

    app: ASGIApp
    limits: Limits
    api_key: str | None
    _waiting: int = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        self._waiting += 1
        try:
            self._admit(scope)
            scope["body"] = await self._whole_body(receive)
        except Refusal as refusal:
            await refusal.response(scope["path"])(scope, receive, send)
        else:
            await self._answer_while_connected(scope, receive, send)
        finally:
            self._waiting -= 1

    def _admit(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        # A batch has its keys in its parts, so its route checks them.
        if scope["path"] != BATCH_PATH and not has_key(
            self.api_key, headers, scope["query_string"]
        ):
            raise wrong_key()
        if self._waiting > self.limits.max_waiting:
            raise Refusal(503, f"{self.limits.max_waiting} requests are waiting; try again soon")
        self._check_size(int(headers.get("content-length", 0)))

    async def _whole_body(self, receive: Receive) -> bytes:
        body = bytearray()
        try:
            async with asyncio.timeout(self.limits.upload_seconds):
                while (message := await receive())["type"] == "http.request":
                    body += message.get("body", b"")
                    self._check_size(len(body))
                    if not message.get("more_body"):
                        return bytes(body)
        except TimeoutError:
            raise Refusal(408, f"the body took over {self.limits.upload_seconds} s") from None
        raise Refusal(400, "the connection closed before the body's end")

    def _check_size(self, size: int) -> None:
        if size > self.limits.max_body_bytes:
            raise Refusal(
                413, f"the body is over the limit of {self.limits.max_body_bytes:,} bytes"
            )

    async def _answer_while_connected(self, scope: Scope, receive: Receive, send: Send) -> None:
        loop, work = asyncio.get_running_loop(), asyncio.timeout(None)
        watching: asyncio.Handle | asyncio.Task[None]

        async def cancel_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            work.reschedule(loop.time())

        def start_watching() -> None:
            nonlocal watching
            watching = loop.create_task(cancel_on_disconnect())

        watching = loop.call_later(_SECONDS_UNWATCHED, start_watching)
        try:
            async with work:
                await self.app(scope, receive, send)
        except TimeoutError:
            if not work.expired():
                raise
        finally:
            watching.cancel()

"""What a POST must pass before any work is done: its origin, key and size, and a free place."""

import asyncio
from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from hmac import compare_digest

from starlette.datastructures import Headers, QueryParams
from starlette.types import ASGIApp, Receive, Scope, Send

from zoo.serving.compression import unpack
from zoo.serving.errors import BATCH_PATH, Refusal
from zoo.serving.origins import check_origin
from zoo.serving.perspective.multipart import read_calls
from zoo.serving.settings import Limits

_SECONDS_UNWATCHED = 0.05  # most answers come sooner, and watching would slow them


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
    """Gives a request a place once its body is whole and its key is seen.

    It also cancels the work for a client that has gone.
    """

    app: ASGIApp
    limits: Limits
    api_key: str | None
    origins: Collection[str]
    _waiting: int = 0
    # The deadlines of unfinished bodies, oldest first, by whether their headers had the key.
    _uploads: dict[bool, list[asyncio.Timeout]] = field(
        default_factory=lambda: {True: [], False: []}
    )

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST":
            return await self.app(scope, receive, send)
        try:
            scope["body"] = await self._admitted_body(scope, receive)
        except Refusal as refusal:
            return await refusal.response(scope["path"])(scope, receive, send)
        self._waiting += 1
        try:
            await self._answer_while_connected(scope, receive, send)
        finally:
            self._waiting -= 1

    async def _admitted_body(self, scope: Scope, receive: Receive) -> bytes:
        headers = Headers(scope=scope)
        check_origin(headers, self.origins)
        keyed = has_key(self.api_key, headers, scope["query_string"])
        if not keyed and scope["path"] != BATCH_PATH:
            raise wrong_key()
        self._check_size(float(headers.get("content-length", 0)))  # int limits its digits
        body = await self._upload(receive, self._uploads[keyed])
        if encoding := headers.get("content-encoding"):
            body = unpack(body, encoding, self.limits.max_body_bytes)
        if not keyed and not self._first_call_has_key(headers, body):
            raise wrong_key()
        if self._waiting >= self.limits.max_waiting:
            raise Refusal(503, f"{self.limits.max_waiting} requests are waiting; try again soon")
        return body

    def _first_call_has_key(self, headers: Headers, batch: bytes) -> bool:
        """A batch may have its keys in its calls. Its route checks the later ones."""
        with suppress(Refusal):
            call = next(read_calls(headers.get("content-type", ""), batch))
            return has_key(self.api_key, call.headers, call.query)
        return False

    async def _upload(self, receive: Receive, uploads: list[asyncio.Timeout]) -> bytes:
        """Among too many uploads the oldest gives way, so stalled ones keep nobody out."""
        if len(uploads) >= self.limits.max_waiting and not (oldest := uploads.pop(0)).expired():
            oldest.reschedule(0)
        uploads.append(deadline := asyncio.timeout(self.limits.upload_seconds))
        try:
            async with deadline:
                return await self._whole_body(receive)
        except TimeoutError:
            if deadline in uploads:
                raise Refusal(408, f"the body took over {self.limits.upload_seconds} s") from None
            raise Refusal(503, "too many bodies are arriving at once; try again soon") from None
        finally:
            with suppress(ValueError):
                uploads.remove(deadline)

    async def _whole_body(self, receive: Receive) -> bytes:
        body = bytearray()
        while (message := await receive())["type"] == "http.request":
            body += message.get("body", b"")
            self._check_size(len(body))
            if not message.get("more_body"):
                return bytes(body)
        raise Refusal(400, "the connection closed before the body's end")

    def _check_size(self, size: float) -> None:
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

"""Google's batches: HTTP requests as the parts of one body, and their answers likewise."""

import re
from collections.abc import Iterable
from email import message_from_bytes
from email.message import Message
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote
from uuid import uuid4

from starlette.responses import Response

from zoo.serving.errors import Refusal

_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_FOLD = re.compile(r"\r?\n(?=[ \t])")


class Call(NamedTuple):
    """One request of a batch. Its `id` is the client's, and its header names are in lower case."""

    id: str
    method: str
    path: str
    query: str
    headers: dict[str, str]
    body: bytes


def read_calls(content_type: str, body: bytes, limit: int) -> list[Call]:
    """Each part is cut out by its boundary, so that no nesting can make this slow."""
    outer = Message()
    outer["Content-Type"] = content_type
    if outer.get_content_type() != "multipart/mixed" or not (boundary := outer.get_boundary()):
        raise Refusal(400, "a batch must be multipart/mixed, with a boundary")
    _, *parts = (b"\n" + body).split(b"\n--" + boundary.encode(errors="replace"))
    if len(parts) < 2 or not parts.pop().startswith(b"--"):
        raise Refusal(400, "the batch has no parts, or lacks its closing boundary")
    if len(parts) > limit:
        raise Refusal(413, f"{len(parts):,} parts are over the limit of {limit:,}")
    return list(map(_call, parts))


def batch_response(answers: Iterable[tuple[Call, Response]]) -> Response:
    boundary, lines = f"batch_{uuid4().hex}", []
    for call, response in answers:
        status = HTTPStatus(response.status_code)
        lines += [f"--{boundary}", "Content-Type: application/http"]
        lines += [f"Content-ID: <response-{call.id}>"] if call.id else []
        lines += ["", f"HTTP/1.1 {status.value} {status.phrase}", "Content-Type: application/json"]
        lines += [f"Content-Length: {len(response.body)}", "", bytes(response.body).decode()]
    body = "\r\n".join([*lines, f"--{boundary}--", ""])
    return Response(body, media_type=f"multipart/mixed; boundary={boundary}")


def _call(part: bytes) -> Call:
    try:
        _, part_headers, request = _split_message(part)
        request_line, headers, body = _split_message(request)
        method, target = request_line.split()[:2]
    except ValueError:
        raise Refusal(400, "each part of a batch must be an HTTP request with a body") from None
    name = part_headers.get("content-id", "").strip().removeprefix("<").removesuffix(">")
    if not (name.isascii() and name.isprintable()):
        raise Refusal(400, "a part's Content-ID must be printable ASCII")
    path, _, query = target.partition("?")
    return Call(name, method, unquote(path), query, headers, body)


def _split_message(message: bytes) -> tuple[str, dict[str, str], bytes]:
    """Its first line, its headers and its body."""
    head, body = _BLANK_LINE.split(message, maxsplit=1)
    first_line, _, header_lines = head.partition(b"\n")
    headers = message_from_bytes(header_lines).items()
    return first_line.decode(), {x.lower(): _FOLD.sub("", str(value)) for x, value in headers}, body

"""Google's batches: HTTP requests as the parts of one body, and their answers likewise."""

import re
from collections.abc import Iterable, Iterator
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import unquote
from uuid import uuid4

from starlette.responses import Response

from zoo.serving.errors import Refusal

_BLANK_LINE = re.compile(rb"\r?\n\r?\n")
_FOLD = re.compile(r"\r?\n(?=[ \t])")
_BOUNDARY = re.compile(r'(?i)multipart/mixed\b.*?;\s*boundary=(?:"([^"]+)"|([^\s;"]+))')
_MAX_HEADERS, _MAX_REQUEST_LINE = 100, 8192


class Call(NamedTuple):
    """One request of a batch. Its `id` is the client's, and its header names are in lower case."""

    id: str
    method: str
    path: str
    query: str
    headers: dict[str, str]
    body: bytes


def read_calls(content_type: str, body: bytes) -> Iterator[Call]:
    """A batch's calls: one or more. They are cut out by the boundary, so no nesting is slow."""
    if not (named := _BOUNDARY.match(content_type)):
        raise Refusal(400, "a batch must be multipart/mixed, with a boundary")
    _, *parts = (b"\n" + body).split(b"\n--" + (named[1] or named[2]).encode("latin-1"))
    if len(parts) < 2 or not parts.pop().startswith(b"--"):
        raise Refusal(400, "the batch has no parts, or lacks its closing boundary")
    return map(_call, parts)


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
    name = part_headers.get("content-id", "").removeprefix("<").removesuffix(">")
    if not (name.isascii() and name.isprintable()):
        raise Refusal(400, "a part's Content-ID must be printable ASCII")
    path, _, query = target.partition("?")
    return Call(name, method, unquote(path), query, headers, body)


def _split_message(message: bytes) -> tuple[str, dict[str, str], bytes]:
    """Its first line, its headers and its body."""
    head, body = _BLANK_LINE.split(message, maxsplit=1)
    first_line, _, rest = head.decode("latin-1").partition("\n")
    lines = _FOLD.sub("", rest).split("\n")
    if len(lines) > _MAX_HEADERS or len(first_line) > _MAX_REQUEST_LINE:
        limits = f"{_MAX_HEADERS} headers and a request line of {_MAX_REQUEST_LINE:,} bytes"
        raise Refusal(400, f"a part of a batch may have at most {limits}")
    fields = (line.partition(":") for line in lines)
    return first_line, {name.lower(): value.strip() for name, _, value in fields}, body

"""Answers and refusals as JSON. Perspective's routes refuse in its own form."""

import json
from typing import Any

from starlette.responses import Response

PERSPECTIVE_PREFIX, BATCH_PATH = "/v1alpha1/", "/batch"
_ERROR_KIND = "type.googleapis.com/google.commentanalyzer.v1alpha1.Error"
_GOOGLE_STATUS = {
    401: "UNAUTHENTICATED",
    403: "PERMISSION_DENIED",
    404: "NOT_FOUND",
    408: "DEADLINE_EXCEEDED",
    500: "INTERNAL",
    503: "UNAVAILABLE",
}
_HEADERS = {401: {"WWW-Authenticate": 'Bearer realm="toxic-zoo"'}, 503: {"Retry-After": "1"}}


def json_response(content: Any, status: int = 200) -> Response:
    """All in ASCII, so that a lone surrogate travels back as it came."""
    return Response(json.dumps(content), status, _HEADERS.get(status), "application/json")


class Refusal(Exception):
    """`kind` and `details` are for Perspective's clients."""

    def __init__(self, status: int, reason: str, kind: str = "", **details: Any) -> None:
        super().__init__(status, reason)  # what a pickled copy is made from
        self.status, self.reason, self.kind, self.details = status, reason, kind, details

    def response(self, path: str) -> Response:
        if not path.startswith((PERSPECTIVE_PREFIX, BATCH_PATH)):
            return json_response({"detail": self.reason}, self.status)
        code = 400 if self.status == 422 else self.status
        status = _GOOGLE_STATUS.get(code, "INVALID_ARGUMENT")
        error: dict[str, Any] = {"code": code, "message": self.reason, "status": status}
        if code in (400, 413):
            kind = self.kind or ("COMMENT_TOO_LONG" if code == 413 else "INVALID_REQUEST")
            error["details"] = [{"@type": _ERROR_KIND, "errorType": kind, **self.details}]
        return json_response({"error": error}, code)

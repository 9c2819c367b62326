"""From a POST's body to its endpoint."""

import json
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from typing import Annotated, Any, TypeVar, get_type_hints

from fastapi import Request, Response
from fastapi.routing import APIRoute
from pydantic import BaseModel, Field, ValidationError
from starlette.types import ASGIApp, Receive, Scope, Send

from zoo.serving.errors import Refusal

Message = TypeVar("Message", bound=BaseModel)
Strings = Annotated[list[str], Field(fail_fast=True)]  # an error for each item would be slow


class JsonRoute(APIRoute):
    """For an endpoint whose only argument is `body`, which the gate has read.

    Unlike FastAPI's own reading, it takes any content type, as curl and browsers send them,
    repeats none of the input in an error, and costs less than the built-in model does.
    """

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        if (schema := get_type_hints(self.endpoint).get("body")) is None:
            return super().get_route_handler()

        async def handle(request: Request) -> Any:
            return await self.endpoint(parse_body(request.scope["body"], schema))

        return handle


@dataclass
class Shortcut:
    """Takes the POSTs to one `JsonRoute` straight to it. FastAPI's layers cost a tenth of each."""

    app: ASGIApp
    route: JsonRoute

    def __post_init__(self) -> None:
        self._handle = self.route.get_route_handler()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] != self.route.path:
            return await self.app(scope, receive, send)
        try:
            response = await self._handle(Request(scope))
        except Refusal as refusal:
            response = refusal.response(scope["path"])
        await response(scope, receive, send)


def parse_body(body: bytes, schema: type[Message]) -> Message:
    try:
        return schema.model_validate(json.loads(body))
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        place = ".".join(str(part)[:60] for part in first["loc"]) or "the body"
        raise Refusal(422, f"{place}: {first['msg']}") from None
    except json.JSONDecodeError as error:
        raise Refusal(422, f"the body is not JSON: {error}") from None
    except (ValueError, RecursionError):
        raise Refusal(422, "the body is not JSON in UTF-8, or is nested too deeply") from None

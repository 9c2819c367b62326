"""From a POST's body to its endpoint."""

import json
from collections.abc import Iterable
from typing import Annotated, TypeVar, get_type_hints

from fastapi.routing import APIRoute
from pydantic import BaseModel, Field, ValidationError
from starlette.routing import BaseRoute
from starlette.types import ASGIApp, Receive, Scope, Send

from zoo.serving.errors import Refusal

Message = TypeVar("Message", bound=BaseModel)
Strings = Annotated[list[str], Field(fail_fast=True)]  # an error for each item would be slow


class JsonPosts:
    """Calls the endpoints whose only argument is `body`, with the body that the gate has read.

    FastAPI only describes those. Unlike its own reading, this takes any content type, as curl and
    browsers send them, repeats none of the input in an error, and costs a fraction of the time.
    """

    def __init__(self, app: ASGIApp, routes: Iterable[BaseRoute]) -> None:
        self._app = app
        self._endpoints = {
            route.path: (route.endpoint, schema)
            for route in routes
            if isinstance(route, APIRoute)
            and (schema := get_type_hints(route.endpoint).get("body"))
        }

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope.get("method") != "POST" or scope["path"] not in self._endpoints:
            return await self._app(scope, receive, send)
        endpoint, schema = self._endpoints[scope["path"]]
        try:
            response = await endpoint(parse_body(scope["body"], schema))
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

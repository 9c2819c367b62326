"""The HTTP app: a thin layer over one detector."""

from collections.abc import Sequence
from importlib import resources
from typing import Annotated, Any

from fastapi import FastAPI, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException

import zoo
from datamodules.io.streaming import Post
from zoo.inference.detector import Detector
from zoo.inference.formats import as_object, redacted
from zoo.inference.prediction import Span
from zoo.serving.batcher import Batcher, Options
from zoo.serving.errors import Refusal, json_response
from zoo.serving.gate import Gate, Limits
from zoo.serving.perspective import perspective_routes
from zoo.serving.routes import JsonRoute

Strings = Annotated[list[str], Field(fail_fast=True)]


class DetectRequest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    texts: Strings
    threshold: float | None = Field(None, ge=0, le=1, description="Flag what scores at least this")
    always: Strings = Field([], description="Words or phrases to flag whatever they score")
    never: Strings = Field([], description="Words or phrases not to flag")
    redact: bool = Field(False, description="Replace flagged characters with *")


class Result(BaseModel):
    id: int
    text: str
    score: float
    spans: list[Span]
    attributes: dict[str, float]
    label: str | None = Field(None, description="From classifiers only")


class DetectResponse(BaseModel):
    results: list[Result]


class Problem(BaseModel):
    detail: str


def create_app(
    detector: Detector,
    limits: Limits,
    api_key: str | None,
    languages: Sequence[str],
    quick: bool = False,
) -> FastAPI:
    # FastAPI's own documentation pages load scripts from elsewhere.
    app = FastAPI(title="toxic-zoo", version=zoo.__version__, docs_url=None, redoc_url=None)
    app.router.route_class = JsonRoute
    app.add_middleware(Gate, limits=limits, api_key=api_key)
    for kind in (Refusal, HTTPException):
        app.add_exception_handler(kind, _refuse)
    batcher = Batcher(detector, quick)
    page = (resources.files(__package__) / "page.html").read_bytes()

    @app.post(
        "/v1/detect",
        response_model=DetectResponse,
        responses={status: {"model": Problem} for status in (401, 408, 413, 422, 503)},
    )
    async def detect(body: DetectRequest) -> Response:
        """A result for each text, in order. `start` and `end` count Unicode code points."""
        if (count := len(body.texts)) > limits.max_texts:
            raise Refusal(413, f"{count:,} texts are over the limit of {limits.max_texts:,}")
        if body.redact and not detector.marks_words:
            raise Refusal(422, "a classifier marks no words; redact needs a tagger")
        options = Options(body.threshold, tuple(body.always), tuple(body.never))
        predictions = await batcher.predict(body.texts, options)
        shown = enumerate(map(redacted, predictions) if body.redact else predictions)
        return json_response({"results": [as_object(Post(n, x.text), x) for n, x in shown]})

    @app.get("/health")
    async def health() -> dict[str, str | float]:
        return {"status": "ok", "task": detector.task, "threshold": detector.threshold}

    @app.get("/", include_in_schema=False)
    async def try_it() -> Response:
        return HTMLResponse(page)

    app.include_router(perspective_routes(batcher, languages))
    return app


async def _refuse(request: Request, error: Any) -> Response:
    refusal = error if isinstance(error, Refusal) else Refusal(error.status_code, error.detail)
    return refusal.response(request.scope["path"])

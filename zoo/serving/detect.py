"""Our own protocol: texts in, and the lines of `toxic-zoo detect` out."""

import json
from functools import partial
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field

from zoo.inference.inputs import Post
from zoo.inference.output.formats import as_object, redacted
from zoo.inference.prediction import Prediction, Span
from zoo.serving.errors import Refusal
from zoo.serving.jobs import Options
from zoo.serving.model import ServedModel
from zoo.serving.routes import Strings
from zoo.serving.settings import Limits


class DetectRequest(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")

    texts: Strings
    threshold: float | None = Field(None, ge=0, le=1, description="Flag what scores at least this")
    always: Strings = Field(
        default_factory=list, description="Words or phrases to flag whatever they score"
    )
    never: Strings = Field(default_factory=list, description="Words or phrases not to flag")
    redact: bool = Field(False, description="Mask the flagged words")


class Result(BaseModel):
    id: int
    text: str
    score: float
    flagged: bool
    flagged_by: list[str] = Field(description="The attributes that flag it, the highest first")
    understood: bool = Field(description="False if the model does not know its language")
    spans: list[Span]
    attributes: dict[str, float]
    label: str | None = Field(None, description="From classifiers only")


class Model(BaseModel):
    name: str
    version: str = Field(description="A checksum of the weights and the server's own options")


class DetectResponse(BaseModel):
    results: list[Result]
    model: Model


class Problem(BaseModel):
    detail: str


def add_detect_route(router: APIRouter, model: ServedModel, limits: Limits) -> None:
    problems: dict[int | str, Any] = {
        status: {"model": Problem} for status in (400, 401, 403, 408, 413, 415, 422, 503)
    }

    @router.post("/v1/detect", response_model=DetectResponse, responses=problems)
    async def detect(body: DetectRequest) -> Response:
        """A result for each text, in order. `start` and `end` count Unicode code points."""
        if (count := len(body.texts)) > limits.max_texts:
            raise Refusal(413, f"{count:,} texts are over the limit of {limits.max_texts:,}")
        if body.redact and not model.detector.marks_words:
            raise Refusal(422, "a classifier marks no words; redact needs a tagger")
        options = Options(body.threshold, tuple(body.always), tuple(body.never))
        render = partial(_as_json, model.identity, body.redact)
        answer = await model.answer(body.texts, options, render)
        return Response(answer, media_type="application/json")


def _as_json(identity: dict[str, str], redact: bool, predictions: list[Prediction]) -> str:
    shown = enumerate(map(redacted, predictions) if redact else predictions)
    results = [as_object(Post(number, x.text), x) for number, x in shown]
    return json.dumps({"results": results, "model": identity})

"""The route that Perspective API's clients call, and the document that describes it to them."""

from collections.abc import Iterator, Sequence
from typing import Any, Literal

from fastapi import APIRouter, Request, Response
from pydantic import BaseModel, ConfigDict, FiniteFloat
from pydantic.alias_generators import to_camel

from zoo.inference.prediction import Prediction
from zoo.serving.batcher import Batcher, Options
from zoo.serving.errors import PERSPECTIVE_PREFIX, Refusal, json_response
from zoo.serving.languages import check_languages, foreign_language
from zoo.serving.routes import JsonRoute

_PATH = f"{PERSPECTIVE_PREFIX}comments:analyze"
_ATTRIBUTE = "TOXICITY"


class _Message(BaseModel):
    """As in Google's JSON, a field has two spellings, and null leaves it out."""

    model_config = ConfigDict(alias_generator=to_camel, populate_by_name=True, extra="forbid")


class TextEntry(_Message):
    text: str | None = None
    type: Literal["PLAIN_TEXT", "TEXT_TYPE_UNSPECIFIED"] | None = None


class AttributeParameters(_Message):
    score_type: Literal["PROBABILITY", "SCORE_TYPE_UNSPECIFIED"] | None = None
    score_threshold: FiniteFloat | None = None


class AnalyzeCommentRequest(_Message):
    """Nothing is stored, and `context`, `sessionId` and `communityId` have no effect."""

    comment: TextEntry | None = None
    requested_attributes: dict[str, AttributeParameters | None] | None = None
    span_annotations: bool | None = None
    languages: list[str] | str | None = None
    client_token: str | None = None
    drop_unsupported_attributes: bool | None = None
    do_not_store: bool | None = None
    context: dict[str, Any] | None = None
    session_id: str | None = None
    community_id: str | None = None


def perspective_routes(batcher: Batcher, languages: Sequence[str]) -> APIRouter:
    router = APIRouter(tags=["Perspective API"], route_class=JsonRoute)
    check_languages(languages)

    @router.post(_PATH)
    async def analyze_comment(body: AnalyzeCommentRequest) -> Response:
        """Scores TOXICITY. `begin` and `end` count UTF-16 units."""
        if not (text := body.comment and body.comment.text):
            raise Refusal(400, "Comment must be non-empty.", "COMMENT_EMPTY")
        if not (attributes := body.requested_attributes):
            raise Refusal(400, "Missing requested_attributes", "NO_REQUESTED_ATTRIBUTES")
        answer = _languages(body, text, languages)
        unknown = [x for x in answer["languages"] if _primary(x) not in languages]
        if not body.drop_unsupported_attributes:
            _refuse_unsupported(attributes, unknown, "detectedLanguages" in answer)
        answer["attributeScores"] = {}
        if _ATTRIBUTE in attributes and not unknown:
            (prediction,) = await batcher.predict([text], Options())
            least = (attributes[_ATTRIBUTE] or AttributeParameters()).score_threshold or 0
            if prediction.score >= least:
                scores = _scores(prediction, least, bool(body.span_annotations))
                answer["attributeScores"][_ATTRIBUTE] = scores
        if body.client_token is not None:
            answer["clientToken"] = body.client_token
        return json_response(answer)

    @router.get("/$discovery/rest")
    async def discovery_document(request: Request) -> Response:
        """What Google's client libraries build themselves from."""
        return json_response(_discovery(str(request.base_url)))

    return router


def _languages(request: AnalyzeCommentRequest, text: str, known: Sequence[str]) -> dict[str, Any]:
    if given := request.languages:
        return {"languages": [given] if isinstance(given, str) else given}
    detected = [foreign_language(text, known) or known[0]]
    return {"languages": detected, "detectedLanguages": detected}


def _primary(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()


def _refuse_unsupported(attributes: dict[str, Any], languages: list[str], detected: bool) -> None:
    if others := attributes.keys() - {_ATTRIBUTE}:
        raise Refusal(400, f"Unknown requested attribute: {min(others)[:60]}")
    if languages:
        which = "detectedLanguages" if detected else "requestedLanguages"
        raise Refusal(
            400,
            f"Attribute {_ATTRIBUTE} does not support request languages: {', '.join(languages)}",
            "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
            languageNotSupportedByAttributeError={which: languages, "attribute": _ATTRIBUTE},
        )


def _scores(prediction: Prediction, least: float, with_spans: bool) -> dict[str, Any]:
    scores: dict[str, Any] = {"summaryScore": _probability(prediction.score)}
    if with_spans:
        scores["spanScores"] = [x for x in _spans(prediction) if x["score"]["value"] >= least]
    return scores


def _spans(prediction: Prediction) -> Iterator[dict[str, Any]]:
    position = end = 0
    for span in prediction.spans:
        begin = end + _utf16_units(prediction.text[position : span.start])
        position, end = span.end, begin + _utf16_units(span.text)
        yield {"begin": begin, "end": end, "score": _probability(span.score)}


def _utf16_units(text: str) -> int:
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def _probability(value: float) -> dict[str, Any]:
    return {"value": value, "type": "PROBABILITY"}


def _discovery(root: str) -> dict[str, Any]:
    request, response = "AnalyzeCommentRequest", "AnalyzeCommentResponse"
    analyze = {
        "id": "commentanalyzer.comments.analyze",
        "path": _PATH[1:],
        "httpMethod": "POST",
        "parameters": {},
        "request": {"$ref": request},
        "response": {"$ref": response},
    }
    return {
        "kind": "discovery#restDescription",
        "discoveryVersion": "v1",
        "id": "commentanalyzer:v1alpha1",
        "name": "commentanalyzer",
        "version": "v1alpha1",
        "protocol": "rest",
        "rootUrl": root,
        "baseUrl": root,
        "servicePath": "",
        "parameters": {name: {"type": "string", "location": "query"} for name in ("key", "alt")},
        "schemas": {x: {"id": x, "type": "object", "properties": {}} for x in (request, response)},
        "resources": {"comments": {"methods": {"analyze": analyze}}},
    }

"""The routes that Perspective's clients call, and the document that describes those to them."""

import asyncio
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request, Response

from zoo.serving.errors import BATCH_PATH, PERSPECTIVE_PREFIX, Refusal, json_response
from zoo.serving.gate import has_key, wrong_key
from zoo.serving.model import ServedModel
from zoo.serving.perspective.analyze import Analyzer
from zoo.serving.perspective.messages import AnalyzeCommentRequest, SuggestCommentScoreRequest
from zoo.serving.perspective.multipart import Call, batch_response, read_calls
from zoo.serving.perspective.suggestions import Suggestions
from zoo.serving.routes import parse_body
from zoo.serving.settings import Settings

_ANALYZE, _SUGGEST = (f"{PERSPECTIVE_PREFIX}comments:{x}" for x in ("analyze", "suggestscore"))
_TAG = "Perspective API"
_CALLS_AT_ONCE = 16  # so that other clients' requests get their turns during a batch


def add_perspective_routes(router: APIRouter, model: ServedModel, settings: Settings) -> None:
    analyzer = Analyzer(model, settings.drop_unsupported)
    suggestions = Suggestions(settings.suggestions, analyzer.attributes)
    limits, api_key = settings.limits, settings.api_key

    @router.post(_ANALYZE, tags=[_TAG])
    async def analyze_comment(body: AnalyzeCommentRequest) -> Response:
        """Scores the attributes that the model knows. `begin` and `end` count UTF-16 units."""
        return await analyzer.analyze(body)

    @router.post(_SUGGEST, tags=[_TAG])
    async def suggest_score(body: SuggestCommentScoreRequest) -> Response:
        """Takes a moderator's verdict on a comment."""
        return await suggestions.suggest(body)

    @router.post(BATCH_PATH, tags=[_TAG])
    async def batch(request: Request) -> Response:
        """Takes multipart/mixed, with a call of one of the other two routes in each part."""
        content_type, body = request.headers.get("content-type", ""), request.scope["body"]
        calls = list(islice(read_calls(content_type, body), limits.max_texts + 1))
        if len(calls) > limits.max_texts:
            raise Refusal(413, f"the batch's parts are over the limit of {limits.max_texts:,}")
        whole_has_key = has_key(api_key, request.headers, request.scope["query_string"])
        if not (whole_has_key or all(has_key(api_key, x.headers, x.query) for x in calls)):
            raise wrong_key()
        answers: list[Response] = []
        for start in range(0, len(calls), _CALLS_AT_ONCE):
            answers += await asyncio.gather(*map(answer, calls[start : start + _CALLS_AT_ONCE]))
        return batch_response(zip(calls, answers, strict=True))

    async def answer(call: Call) -> Response:
        try:
            # A proxy takes its prefix off the batch's own path, but not off those inside it.
            if call.method == "POST" and call.path.endswith(_ANALYZE):
                return await analyzer.analyze(parse_body(call.body, AnalyzeCommentRequest))
            if call.method == "POST" and call.path.endswith(_SUGGEST):
                return await suggestions.suggest(parse_body(call.body, SuggestCommentScoreRequest))
            raise Refusal(404, f"a batch can only POST to {_ANALYZE} and {_SUGGEST}")
        except Refusal as refusal:
            return refusal.response(BATCH_PATH)

    @router.get("/$discovery/rest", tags=[_TAG])
    async def discovery_document(request: Request) -> Response:
        """What Google's client libraries build themselves from."""
        return json_response(_discovery(settings.public_url or str(request.base_url)))


def _discovery(root: str) -> dict[str, Any]:
    messages = {"analyze": "AnalyzeComment", "suggestscore": "SuggestCommentScore"}
    methods = {
        name: {
            "id": f"commentanalyzer.comments.{name}",
            "path": f"{PERSPECTIVE_PREFIX[1:]}comments:{name}",
            "httpMethod": "POST",
            "parameters": {},
            "request": {"$ref": f"{message}Request"},
            "response": {"$ref": f"{message}Response"},
        }
        for name, message in messages.items()
    }
    schemas = [message + way for message in messages.values() for way in ("Request", "Response")]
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
        "batchPath": BATCH_PATH[1:],
        "parameters": {name: {"type": "string", "location": "query"} for name in ("key", "alt")},
        "schemas": {x: {"id": x, "type": "object", "properties": {}} for x in schemas},
        "resources": {"comments": {"methods": methods}},
    }

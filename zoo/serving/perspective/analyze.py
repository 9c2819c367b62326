"""`comments:analyze`: the scores of one comment."""

import json
import logging
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass

from starlette.responses import Response

from zoo.inference.prediction import Prediction
from zoo.serving.errors import Refusal
from zoo.serving.jobs import Options
from zoo.serving.model import ServedModel
from zoo.serving.perspective.attributes import Attribute, attribute_scores, plain_name
from zoo.serving.perspective.messages import AnalyzeCommentRequest
from zoo.text.languages import ENGLISH, likeliest_language

log = logging.getLogger(__name__)

Wanted = Mapping[str, tuple[Attribute, float]]

_MAX_VERSIONS = 3  # each repeats all its spans in the answer
_NAME = re.compile(r"[A-Z_]{1,40}")  # anything else could be a text, and stays out of the log


class Analyzer:
    def __init__(self, model: ServedModel, drop_unsupported: bool) -> None:
        self._model = model
        self._drop_unsupported, self._warned = drop_unsupported, False
        self.attributes = Attribute.all_of(model.detector)

    async def analyze(self, request: AnalyzeCommentRequest) -> Response:
        text = request.text()
        reply = _Reply(request, self._wanted(request), self._model.detector.languages)
        answer = await self._model.answer([text], Options(), reply.render)
        if isinstance(answer, Refusal):
            raise answer
        return Response(answer, media_type="application/json")

    def _wanted(self, request: AnalyzeCommentRequest) -> Wanted:
        if not request.requested_attributes:
            raise Refusal(400, "Missing requested_attributes", "NO_REQUESTED_ATTRIBUTES")
        wanted, unsupported = {}, []
        for name, parameters in request.requested_attributes.items():
            if known := plain_name(name, self.attributes):
                wanted[name] = (
                    self.attributes[known],
                    (parameters and parameters.score_threshold) or 0,
                )
            else:
                unsupported.append(name)
        if unsupported and not request.drop_unsupported_attributes:
            self._drop_or_refuse(unsupported)
        versions = Counter(attribute for attribute, _ in wanted.values())
        if max(versions.values(), default=0) > _MAX_VERSIONS:
            raise Refusal(400, f"Ask for at most {_MAX_VERSIONS} versions of an attribute")
        return wanted

    def _drop_or_refuse(self, unsupported: list[str]) -> None:
        if not self._drop_unsupported:
            raise Refusal(
                400,
                f"Unknown requested attribute: {unsupported[0][:60]}. "
                f"This model scores {', '.join(self.attributes)}. "
                "A server with --drop_unsupported leaves the others out",
            )
        if not self._warned:
            self._warned = True
            names = ", ".join(filter(_NAME.fullmatch, unsupported)) or "an unknown attribute"
            log.warning("A client asks for %s. Answers leave out what the model lacks", names)


@dataclass
class _Reply:
    """Makes the answer to a request from its prediction. No `known` languages means any."""

    request: AnalyzeCommentRequest
    wanted: Wanted
    known: tuple[str, ...]

    def render(self, predictions: list[Prediction]) -> str | Refusal:
        """A flagged comment is never refused, since some clients publish on any error."""
        (prediction,), request = predictions, self.request
        named, detected = request.named_languages(), []
        if not (named and prediction.understood):
            detected = [likeliest_language(prediction.text, self.known or [ENGLISH]) or ENGLISH]
        unknown = [x for x in named or detected if self.known and _primary(x) not in self.known]
        if prediction.flagged or not unknown:
            scores = attribute_scores(self.wanted, bool(request.span_annotations), prediction)
        elif request.drop_unsupported_attributes or not self.wanted:
            scores = {}
        else:
            return _unsupported_language(next(iter(self.wanted)), unknown, detected=not named)
        answer = {"attributeScores": scores, "languages": named or detected, **request.echo()}
        return json.dumps(answer | ({"detectedLanguages": detected} if detected else {}))


def _primary(code: str) -> str:
    return code.replace("_", "-").partition("-")[0].lower()


def _unsupported_language(attribute: str, languages: list[str], detected: bool) -> Refusal:
    which = "detectedLanguages" if detected else "requestedLanguages"
    return Refusal(
        400,
        f"Attribute {attribute} does not support request languages: {', '.join(languages)}",
        "LANGUAGE_NOT_SUPPORTED_BY_ATTRIBUTE",
        languageNotSupportedByAttributeError={which: languages, "attribute": attribute},
    )

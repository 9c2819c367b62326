"""`comments:analyze`: the scores of one comment."""

import json
import logging
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from starlette.responses import Response

from zoo.inference.prediction import Prediction
from zoo.serving.errors import Refusal, json_response
from zoo.serving.jobs import Options
from zoo.serving.model import ServedModel
from zoo.serving.perspective.attributes import Attribute, attribute_scores, plain_name
from zoo.serving.perspective.languages import check_languages, foreign_language
from zoo.serving.perspective.messages import AnalyzeCommentRequest

log = logging.getLogger(__name__)

Wanted = Mapping[str, tuple[Attribute, float]]

_MAX_VERSIONS = 3  # each repeats all its spans in the answer
_NAME = re.compile(r"[A-Z_]{1,40}")  # anything else could be a text, and stays out of the log


class Analyzer:
    def __init__(
        self, model: ServedModel, languages: Sequence[str], drop_unsupported: bool
    ) -> None:
        check_languages(languages)
        self._model, self._languages = model, languages
        self._drop_unsupported, self._warned = drop_unsupported, False
        self.attributes = Attribute.all_of(model.detector)

    async def analyze(self, request: AnalyzeCommentRequest) -> Response:
        text, wanted = request.text(), self._wanted(request)
        languages = request.named_languages()
        answer = request.echo() | {"languages": languages}
        if not languages:
            languages = [foreign_language(text, self._languages) or self._languages[0]]
            answer |= {"languages": languages, "detectedLanguages": languages}
        unknown = [code for code in languages if _primary(code) not in self._languages]
        if unknown and not request.drop_unsupported_attributes:
            raise _unsupported_language(next(iter(wanted)), unknown, "detectedLanguages" in answer)
        if unknown or not wanted:
            return json_response({"attributeScores": {}} | answer)
        render = partial(_as_json, answer, wanted, bool(request.span_annotations))
        scored = await self._model.answer([text], Options(), render)
        return Response(scored, media_type="application/json")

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


def _as_json(
    answer: dict[str, Any], wanted: Wanted, with_words: bool, predictions: list[Prediction]
) -> str:
    scores = attribute_scores(wanted, with_words, predictions[0])
    return json.dumps({"attributeScores": scores} | answer)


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

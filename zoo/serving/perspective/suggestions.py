"""`comments:suggestscore`: moderators' verdicts, kept as a file of labelled posts."""

import asyncio
import logging
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from starlette.responses import Response

from datamodules.attributes import ATTRIBUTES
from datamodules.errors import InputError
from datamodules.io.formats.suggestions import verdict_line
from zoo.serving.errors import Refusal, json_response
from zoo.serving.perspective.attributes import plain_name
from zoo.serving.perspective.messages import SuggestCommentScoreRequest

log = logging.getLogger(__name__)

_OWNER_ONLY = 0o600


class Suggestions:
    """Takes Perspective's attributes and the model's own. Without a file, nothing is kept."""

    def __init__(self, file: Path | None, attributes: Iterable[str]) -> None:
        self._file, self._attributes = file, {*map(str.upper, ATTRIBUTES), *attributes}
        if file is not None:
            if file.suffix != ".jsonl":
                raise InputError(f"suggestions are kept as JSON Lines; end {file} in .jsonl")
            _append(file, b"")  # so that a file that cannot be written shows at the start

    async def suggest(self, request: SuggestCommentScoreRequest) -> Response:
        line = verdict_line(request.text(), self._labels(request))
        if self._file is not None:
            try:
                await asyncio.to_thread(_append, self._file, line.encode())
            except OSError as error:
                log.error("Cannot write to %s (%s)", self._file, error.strerror)
                raise Refusal(503, "the suggestion could not be stored") from error
        return json_response(request.echo() | {"requestedLanguages": request.named_languages()})

    def _labels(self, request: SuggestCommentScoreRequest) -> dict[str, float]:
        if not request.attribute_scores:
            raise Refusal(400, "Missing attribute_scores")
        labels = {}
        for name, scores in request.attribute_scores.items():
            if (attribute := plain_name(name, self._attributes)) is None:
                raise Refusal(400, f"Unknown attribute: {name[:60]}")
            if scores.summary_score is None:
                raise Refusal(400, f"{name} needs a summaryScore")
            labels[attribute.lower()] = scores.summary_score.value
        return labels


def _append(file: Path, line: bytes) -> None:
    """In one write, so that the lines of several workers never mix."""
    with open(file, "a+b", opener=partial(os.open, mode=_OWNER_ONLY)) as stream:
        if line and stream.tell():
            stream.seek(-1, os.SEEK_END)
            if stream.read(1) != b"\n":  # half a line, as a full disk leaves
                line = b"\n" + line
        stream.write(line)

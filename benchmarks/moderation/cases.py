"""Files of cases, each with what must be flagged in it. Their texts are never shown."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

import zoo
from benchmarks.moderation.answers import Answers
from benchmarks.moderation.figures import percent
from benchmarks.moderation.markdown import Table
from datamodules.errors import InputError
from datamodules.text.spans import Range, to_offsets
from zoo.reports.safe_text import markdown_cell


class Case(NamedTuple):
    """A line of JSON, with one of `spans` and `attribute`.

    Attributes:
        spans: Ranges whose every character must be flagged. If empty, nothing may be.
        attribute: It must score 0.5 or more, and the post must have a span.
    """

    kind: str
    text: str
    spans: Sequence[Range] | None = None
    attribute: str | None = None

    def is_passed_by(self, prediction: zoo.Prediction) -> bool:
        spans = prediction.spans
        if any(self.text[span.start : span.end] != span.text for span in spans):
            return False
        if self.attribute is not None:
            return (
                bool(spans) and prediction.attributes.get(self.attribute, prediction.score) >= 0.5
            )
        if not self.spans:
            return not prediction.flagged
        return to_offsets(self.spans) <= to_offsets((span.start, span.end) for span in spans)


def read_cases(path: Path) -> list[Case]:
    try:
        cases = [Case(**json.loads(x)) for x in path.read_bytes().splitlines() if x.strip()]
    except (OSError, ValueError, TypeError) as error:
        raise InputError(f"cannot read cases from {path} ({error})") from error
    if not cases or any((case.spans is None) == (case.attribute is None) for case in cases):
        raise InputError(f"{path} needs cases that each have one of spans and attribute")
    return cases


def cases_table(name: str, cases: Sequence[Case], models: Sequence[Answers]) -> Table:
    passed = [np.array(list(map(Case.is_passed_by, cases, x.predictions(cases)))) for x in models]
    rows = []
    for kind in dict.fromkeys(case.kind for case in cases):
        own = np.array([case.kind == kind for case in cases])
        rows.append([markdown_cell(kind), str(own.sum()), *(str(x[own].sum()) for x in passed)])
    rows.append(["**all**", str(len(cases)), *(f"{x.sum()} ({percent(x)})" for x in passed)])
    asked = {case.attribute for case in cases if case.attribute}
    titles = [
        x.name if asked <= {*x.detector.attributes} else f"{x.name} (attributes by `score`)"
        for x in models
    ]
    return Table(f"Cases passed in {name}", ["Kind", "Cases", *titles], rows)

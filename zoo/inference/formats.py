"""Predictions as text, piece by piece: JSON Lines, CSV, the tasks' formats, HTML and a terminal."""

import csv
import io
import json
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from datamodules.errors import InputError
from datamodules.io.labels import format_labels
from datamodules.io.predictions import format_span_predictions
from datamodules.io.streaming import Post
from datamodules.text.spans import Range, to_offsets
from zoo.inference.prediction import Prediction, Span
from zoo.reports.highlight import highlight, one_line
from zoo.reports.safe_text import spreadsheet_cell
from zoo.tasks import Task

Results = Iterable[tuple[Post, Prediction]]


def redacted(prediction: Prediction) -> Prediction:
    """With nothing left of the flagged words, in the text or in its spans."""
    text = prediction.redact()
    spans = (Span(x.start, x.end, text[x.start : x.end], x.score) for x in prediction.spans)
    return Prediction(text, prediction.score, tuple(spans))


def as_object(post: Post, prediction: Prediction) -> dict[str, Any]:
    ours = {"id": post.id, "text": prediction.text, "score": prediction.score}
    ours["spans"] = [
        {"start": x.start, "end": x.end, "text": x.text, "score": x.score} for x in prediction.spans
    ]
    if prediction.label is not None:
        ours["label"] = prediction.label
    return ours | {_free_name(name, ours, post.others): x for name, x in post.others.items()}


@dataclass
class Formats:
    """Each method is a format. `columns` are the input's other columns, if they are known."""

    task: Task
    columns: Sequence[str] | None
    colour: bool
    redact: bool

    def jsonl(self, results: Results) -> Iterator[str]:
        """All in ASCII, so control characters and lone surrogates travel safely and exactly."""
        return (json.dumps(as_object(*result)) + "\n" for result in results)

    def csv(self, results: Results) -> Iterator[str]:
        ours = ["id", "text", "score", *(["spans", "words"] if self.task == "spans" else ["label"])]
        columns = self.columns
        if columns is not None:
            yield _csv_line([*ours, *(_free_name(name, ours, columns) for name in columns)])
        for post, prediction in results:
            if columns is None:
                columns = list(post.others)
                yield _csv_line([*ours, *(_free_name(name, ours, columns) for name in columns)])
            if late := post.others.keys() - columns:
                raise InputError(
                    f"post {post.id} has a column {min(late)!r} that the first one lacks; "
                    "pass a file, or --format jsonl"
                )
            words = " | ".join(span.text for span in prediction.spans)
            found = [prediction.label] if prediction.label else [_ranges(prediction), words]
            others = (post.others.get(name) for name in columns)
            yield _csv_line([post.id, prediction.text, round(prediction.score, 4), *found, *others])

    def semeval(self, results: Results) -> Iterator[str]:
        for post, prediction in results:
            name = one_line(_as_text(post.id))
            if prediction.label:
                yield format_labels({spreadsheet_cell(name): prediction.label == "OFF"})
            else:
                yield format_span_predictions({name: to_offsets(_ranges(prediction))})

    def terminal(self, results: Results) -> Iterator[str]:
        """A line for each post. Redacted posts stand alone, as a filter's output."""
        for post, prediction in results:
            if self.redact:
                yield one_line(prediction.text) + "\n"
                continue
            text = highlight(prediction.text, _ranges(prediction), self.colour).replace("\n", "\\n")
            cells = [one_line(_as_text(post.id)), f"{prediction.score:.2f}", prediction.label, text]
            yield "  ".join(filter(None, cells)) + "\n"

    def html(self, results: Results) -> Iterator[str]:
        from zoo.reports.pages import render_in_parts  # Jinja is slow to import

        return render_in_parts("detected.html", results=results, parts=_parts, as_text=_as_text)


def _free_name(name: str, ours: Container[str], theirs: Container[str]) -> str:
    """An input column keeps its name, unless the output needs that."""
    if name in ours:
        while (name := f"input_{name}") in theirs:
            pass
    return name


def _ranges(prediction: Prediction) -> list[Range]:
    return [(span.start, span.end) for span in prediction.spans]


def _parts(prediction: Prediction) -> Iterator[tuple[str, Span | None]]:
    """Each span, with the text before it."""
    position = 0
    for span in prediction.spans:
        yield prediction.text[position : span.start], span
        position = span.end
    yield prediction.text[position:], None


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else json.dumps(value)


def _csv_line(values: Iterable[Any]) -> str:
    """Text is always quoted, so it stays one cell in a spreadsheet that splits at semicolons."""
    cells = [x if type(x) in (int, float) else spreadsheet_cell(_as_text(x)) for x in values]
    line = io.StringIO()
    csv.writer(line, quoting=csv.QUOTE_NONNUMERIC, lineterminator="\n").writerow(cells)
    return line.getvalue()

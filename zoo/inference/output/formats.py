"""Predictions as text, piece by piece: JSON Lines, CSV, the tasks' formats, HTML and a terminal."""

import csv
import io
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any

from datamodules.errors import InputError
from datamodules.io.readable_json import ExactNumber, readable_json
from datamodules.io.span_predictions import format_span_predictions
from datamodules.text.spans import Range, to_offsets
from zoo.inference.inputs import Post
from zoo.inference.output.preannotations import doccano_labels, label_studio_task
from zoo.inference.output.tally import findings
from zoo.inference.prediction import Prediction, Span
from zoo.reports.highlight import highlight, one_line
from zoo.reports.safe_text import spreadsheet_cell

Results = Iterable[tuple[Post, Prediction]]

_VERDICT = ("flagged", "flagged_by", "understood")


def redacted(prediction: Prediction, mask: str | None = None) -> Prediction:
    """With the flagged words masked in the text and in its spans."""
    text = prediction.redact(mask)
    spans = tuple(replace(span, text=text[span.start : span.end]) for span in prediction.spans)
    return replace(prediction, text=text, spans=spans)


def as_object(post: Post, prediction: Prediction) -> dict[str, Any]:
    ours = {"id": post.id, "text": prediction.text, "score": prediction.score}
    ours["spans"] = [
        {"start": x.start, "end": x.end, "text": x.text, "score": x.score, "kind": x.kind}
        for x in prediction.spans
    ]
    if prediction.label is not None:
        ours["label"] = prediction.label
    ours["attributes"] = dict(prediction.attributes)
    return _with_others(ours | _verdict(prediction), post)


@dataclass
class Formats:
    """Each method is a format. `columns` are the input's other columns, if they are known."""

    marks_words: bool
    columns: Sequence[str] | None
    colour: bool
    redact: bool

    def jsonl(self, results: Results) -> Iterator[str]:
        return (readable_json(as_object(*result)) + "\n" for result in results)

    def csv(self, results: Results) -> Iterator[str]:
        """The first result tells the attributes, and for a pipe also the other columns."""
        rest = iter(results)
        first = next(rest, None)
        found = ["spans", "words", "kinds"] if self.marks_words else ["label"]
        ours = ["id", "text", "score", *found]
        attributes = list(first[1].attributes) if first else []
        ours += [f"attribute_{name}" if name in (*ours, *_VERDICT) else name for name in attributes]
        ours += _VERDICT
        columns = list(first[0].others) if first and self.columns is None else self.columns or []
        yield _csv_line([*ours, *(_free_name(name, ours, columns) for name in columns)])
        for post, prediction in chain([first] if first else [], rest):
            if late := post.others.keys() - columns:
                raise InputError(
                    f"post {post.id} has a column {min(late)!r} that the first one lacks; "
                    "pass a file, or --format jsonl"
                )
            cells = [post.id, prediction.text, round(prediction.score, 4)]
            cells += _span_cells(prediction) if self.marks_words else [prediction.label]
            cells += [round(prediction.attributes[name], 4) for name in attributes]
            cells += [prediction.flagged, " | ".join(prediction.flagged_by), prediction.understood]
            yield _csv_line([*cells, *(post.others.get(name) for name in columns)])

    def semeval(self, results: Results) -> Iterator[str]:
        for post, prediction in results:
            name = one_line(_as_text(post.id))
            if self.marks_words:
                yield format_span_predictions({name: to_offsets(_ranges(prediction))})
            else:
                yield _csv_line([name, prediction.label], quote_all_text=False)

    def label_studio(self, results: Results) -> Iterator[str]:
        """One JSON array, with a task on each line."""
        yield "["
        for number, (post, prediction) in enumerate(results):
            data = _with_others(
                {"id": post.id, "text": prediction.text} | _verdict(prediction), post
            )
            yield (",\n" if number else "\n") + readable_json(label_studio_task(data, prediction))
        yield "\n]\n"

    def doccano(self, results: Results) -> Iterator[str]:
        for post, prediction in results:
            ours = {"id": post.id, "text": prediction.text, "label": doccano_labels(prediction)}
            ours |= {"score": prediction.score, **_verdict(prediction)}
            # Doccano exports the other columns again, and they must not pass for gold then.
            yield readable_json(ours | {"input": post.others}) + "\n"

    def terminal(self, results: Results) -> Iterator[str]:
        """A line for each post. Redacted posts stand alone, as a filter's output."""
        for post, prediction in results:
            if self.redact:
                yield one_line(prediction.text) + "\n"
                continue
            text = highlight(prediction.text, _ranges(prediction), self.colour).replace("\n", "\\n")
            label = one_line(prediction.label or "")
            cells = [one_line(_as_text(post.id)), f"{prediction.score:.2f}", label]
            cells += ["flagged" * prediction.flagged, "unread" * (not prediction.understood), text]
            yield "  ".join(filter(None, cells)) + "\n"

    def html(self, results: Results) -> Iterator[str]:
        from zoo.reports.pages import render_in_parts  # Jinja is slow to import

        return render_in_parts(
            "detected.html", results=results, parts=_parts, as_text=_as_text, findings=findings
        )


def _verdict(prediction: Prediction) -> dict[str, Any]:
    values = (prediction.flagged, list(prediction.flagged_by), prediction.understood)
    return dict(zip(_VERDICT, values, strict=True))


def _with_others(ours: dict[str, Any], post: Post) -> dict[str, Any]:
    return ours | {_free_name(name, ours, post.others): x for name, x in post.others.items()}


def _free_name(name: str, ours: Container[str], theirs: Container[str]) -> str:
    """An input column keeps its name, unless the output needs that."""
    if name in ours:
        while (name := f"input_{name}") in theirs:
            pass
    return name


def _ranges(prediction: Prediction) -> list[Range]:
    return [(span.start, span.end) for span in prediction.spans]


def _span_cells(prediction: Prediction) -> list[Any]:
    words = " | ".join(span.text for span in prediction.spans)
    kinds = [span.kind or "" for span in prediction.spans]
    return [_ranges(prediction), words, " | ".join(kinds) if any(kinds) else ""]


def _parts(prediction: Prediction) -> Iterator[tuple[str, Span | None]]:
    """Each span, with the text before it."""
    position = 0
    for span in prediction.spans:
        yield prediction.text[position : span.start], span
        position = span.end
    yield prediction.text[position:], None


def _as_text(value: Any) -> str:
    return value if isinstance(value, str) else "" if value is None else readable_json(value)


def _csv_line(values: Iterable[Any], quote_all_text: bool = True) -> str:
    """Quoted text stays one cell in a spreadsheet that splits at semicolons."""
    numbers = (int, float, ExactNumber)
    cells = [x if type(x) in numbers else spreadsheet_cell(_as_text(x)) for x in values]
    line = io.StringIO()
    quoting: Any = csv.QUOTE_NONNUMERIC if quote_all_text else csv.QUOTE_MINIMAL
    csv.writer(line, quoting=quoting, lineterminator="\n").writerow(cells)
    return line.getvalue()

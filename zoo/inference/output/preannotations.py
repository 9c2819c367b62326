"""Predictions as tasks that an annotation tool imports, for people to correct."""

from itertools import accumulate
from typing import Any

from zoo.inference.prediction import Prediction

_NO_KIND = "toxic"  # both tools need a label on every span


def label_studio_task(data: dict[str, Any], prediction: Prediction) -> dict[str, Any]:
    """For a project whose Text tag is named "text", and its Labels or Choices tag "label"."""
    control = {"from_name": "label", "to_name": "text"}
    results: list[dict[str, Any]] = [
        {
            "id": f"span-{number}",
            **control,
            "type": "labels",
            "value": {
                "start": span.start,
                "end": span.end,
                "text": span.text,
                "labels": [span.kind or _NO_KIND],
            },
            "score": span.score,
        }
        for number, span in enumerate(prediction.spans, 1)
    ]
    if prediction.label is not None:
        results.append({**control, "type": "choices", "value": {"choices": _choices(prediction)}})
    suggested = {"model_version": "toxic-zoo", "score": prediction.score, "result": results}
    return {"data": data, "predictions": [suggested]}


def doccano_labels(prediction: Prediction) -> list[Any]:
    """A class, or spans in UTF-16 units: Doccano counts most emoji as two characters."""
    if prediction.label is not None:
        return _choices(prediction)
    units = [0, *accumulate(2 if character > "\uffff" else 1 for character in prediction.text)]
    return [[units[x.start], units[x.end], x.kind or _NO_KIND] for x in prediction.spans]


def _choices(prediction: Prediction) -> list[str]:
    """One class, or each of the labels that apply."""
    label = str(prediction.label)
    return [label] if label in prediction.attributes else label.split("|")

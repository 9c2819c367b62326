"""The scale of a moderation model: from its network's shares of raters to calibrated scores."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from datamodules.attributes import TOXIC_ATTRIBUTES, TOXICITY
from datamodules.errors import InputError
from zoo.features.channels import Arrays


@dataclass(frozen=True)
class Scale:
    """For each attribute, the points of a rising line from (0, 0) to (1, 1): [raw, calibrated].

    Since it rises, it keeps the order of posts and of words. An attribute without one stays raw.
    """

    points: Mapping[str, Sequence[Sequence[float]]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, line in self._lines.items():
            if line[:, [0, -1]].tolist() != [[0, 1], [0, 1]] or not (np.diff(line) > 0).all():
                raise InputError(f"the scale of {name} does not rise from 0 to 1")

    def of(self, attribute: str, raw: Any) -> NDArray[np.float32]:
        line = self._lines.get(attribute)
        return np.asarray(raw if line is None else np.interp(raw, line[0], line[1]), np.float32)

    def apply(self, outputs: Arrays, labels: Sequence[str]) -> Arrays:
        """For a batch. Words are on the scale of toxicity, and no kind of toxicity exceeds it."""
        if not self.points:
            return outputs
        columns = dict(zip(labels, map(self.of, labels, outputs["labels"].T), strict=True))
        for name in TOXIC_ATTRIBUTES & columns.keys():
            columns[name] = np.minimum(columns[name], columns[TOXICITY])
        scaled = np.stack(list(columns.values()), axis=1)
        return outputs | {"scores": self.of(TOXICITY, outputs["scores"]), "labels": scaled}

    @cached_property
    def _lines(self) -> dict[str, NDArray[Any]]:
        return {name: np.array(points, np.float64).T.copy() for name, points in self.points.items()}

"""What one model says about posts. It scores each text once, however many tables ask."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

import zoo
from datamodules.chunks import in_chunks
from datamodules.scored import ScoredPost
from datamodules.text.spans import to_offsets
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.step import Decoding


class Post(Protocol):
    @property
    def text(self) -> str: ...


class Answers:
    """Where a method takes a `decoder`, it stands in for the model's own."""

    def __init__(self, name: str, detector: zoo.Detector) -> None:
        self.name, self.detector = name, detector
        self._known: dict[str, ScoredPost] = {}

    def predictions(self, posts: Sequence[Post]) -> list[zoo.Prediction]:
        return list(map(self.detector._prediction, self._scored(posts)))

    def flags(
        self, posts: Sequence[Post], decoder: ThresholdDecoder | None = None
    ) -> NDArray[np.bool_]:
        return np.array([post.offensive for post in self._scored(posts, decoder)], dtype=np.bool_)

    def offsets(
        self, posts: Sequence[Post], decoder: ThresholdDecoder | None = None
    ) -> list[frozenset[int]]:
        return [to_offsets(post.spans) for post in self._scored(posts, decoder)]

    def scores(self, posts: Sequence[Post], attribute: str) -> NDArray[np.float64]:
        """A model without that attribute gives the post's score."""
        return np.array([x.attributes.get(attribute, x.score) for x in self.predictions(posts)])

    def noting_fallback(self, cell: str, attribute: str) -> str:
        return cell if attribute in self.detector.attributes else f"{cell} (by `score`)"

    def _scored(
        self, posts: Sequence[Post], decoder: ThresholdDecoder | None = None
    ) -> list[ScoredPost]:
        new = list(dict.fromkeys(x.text for x in posts if x.text not in self._known))
        for chunk in in_chunks(new, len):
            self._known.update(zip(chunk, self.detector._read(chunk), strict=True))
        scored = [self._known[post.text] for post in posts]
        if decoder is not None:
            return [Decoding(decoder).apply(replace(x), self.detector.full_task) for x in scored]
        return scored

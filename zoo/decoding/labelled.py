"""A post as a classifier leaves it."""

from dataclasses import dataclass

from datamodules.examples import Example


@dataclass
class LabelledPost:
    """`score` is the probability that the post is offensive."""

    example: Example
    score: float

    @property
    def offensive(self) -> bool:
        return self.score >= 0.5

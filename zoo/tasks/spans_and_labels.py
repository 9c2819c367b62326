"""Spans and labels from one network. A post may have the gold for either, or for both."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean

from datamodules.examples import Example, Gold, Schema
from datamodules.scored import ScoredPost
from zoo.decoding.decoders import ThresholdDecoder
from zoo.features.channels import Arrays
from zoo.tasks.base import Answer, Figures, Task
from zoo.tasks.labels import Labels
from zoo.tasks.spans import Spans

_FROM_HALF = ThresholdDecoder()


@dataclass(frozen=True)
class SpansAndLabels(Spans):
    """A tagger's task, with the labels as one more decoding. The decoder is for the spans."""

    gold = Gold.SPANS | Gold.LABELS

    labels: Labels

    def is_known(self, example: Example) -> bool:
        return super().is_known(example) or self.labels.is_known(example)

    def post_targets(self, example: Example) -> Arrays:
        return self.labels.post_targets(example)

    def decode(self, post: ScoredPost, decoder: ThresholdDecoder) -> None:
        super().decode(post, decoder)
        self.labels.decode(post, _FROM_HALF)

    def require_fitting_gold(self, examples: Sequence[Example]) -> None:
        if all(example.spans is None for example in examples):
            self.labels.require_fitting_gold(examples)

    def score_answers(
        self, decodings: Mapping[str, Mapping[str, Answer]], gold: Sequence[Example]
    ) -> dict[str, Figures]:
        """Beside gold spans, labels that are none of the model's count as unknown."""
        scores = super().score_answers(decodings, gold)
        if set(self.schema.labels).isdisjoint(Schema.of(gold).labels):
            scores.pop("labels", None)
        return scores

    def files(self, split: str) -> dict[str, str]:
        return super().files(split) | {"labels": self.labels.files(split)["native"]}

    def answers(self, post: ScoredPost) -> dict[str, Answer]:
        return super().answers(post) | {"labels": post.labels}

    def task_of(self, decoding: str) -> Task:
        return self.labels if decoding == "labels" else Spans(self.schema)

    def validation_score(self, posts: Sequence[ScoredPost]) -> float:
        """The mean of the two tasks' own, over those that have any gold."""
        tasks = [self.task_of("native"), self.labels]
        return fmean(
            x.validation_score(posts) for x in tasks if any(x.is_known(p.example) for p in posts)
        )

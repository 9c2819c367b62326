"""Other transformer classifiers, and their means, on OLID's validation posts."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.record.variants import AdversarialClassifier, Candidate, Classifier
from datamodules import ToxicDataModule
from datamodules.scored import ScoredPost
from ensembles.methods import mean_post
from zoo.decoding.decoders import ThresholdDecoder
from zoo.runs.ensemble import Runs
from zoo.tasks import Task

_RESULTS = Path(__file__).parents[2] / "results/olid"
_PUBLISHED = ["transformer", "transformer-toxic"]

_ADAPTERS = {
    "backbone": "toxic-roberta",
    "adapter_rank": 12,
    "learning_rate": 5e-4,
    "encoder_dropout": False,
}
_FROZEN = {"backbone": "answerdotai/ModernBERT-base", "frozen_layers": 22, "learning_rate": 1e-3}
CANDIDATES = {
    "toxic-backbone": Candidate(Classifier, _ADAPTERS),
    "adversarial": Candidate(AdversarialClassifier, _ADAPTERS),
    "modernbert": Candidate(Classifier, _FROZEN, 4),
}
HEADER = ["Candidate", "At 0.5", "At its best threshold", "At 0.5, with the mean"]


def macro_f1(task: Task, members: Sequence[Sequence[ScoredPost]], threshold: float = 0.5) -> float:
    """Of the members' mean."""
    posts = list(map(mean_post, zip(*members, strict=True)))
    for post in posts:
        task.decode(post, ThresholdDecoder(threshold))
    figures = task.score([post.labels for post in posts], [post.example for post in posts])
    return float(figures["f1"])


def rows(candidates: Sequence[str], posts: int) -> Iterator[tuple[str, list[float | None]]]:
    runs = Runs([_RESULTS / name for name in _PUBLISHED])
    task, published = runs.task, runs.scored_posts("val")

    def alone(*members: Sequence[ScoredPost]) -> list[float]:
        best = max(macro_f1(task, members, x) for x in np.linspace(0.05, 0.95, 19))
        return [macro_f1(task, members), best]

    for name, member in zip(_PUBLISHED, published, strict=True):
        yield name, [*alone(member), None]
    yield "their mean", [*alone(*published), None]
    for name in candidates:
        member = CANDIDATES[name].validated(ToxicDataModule("olid"), posts)
        yield name, [*alone(member), macro_f1(task, [*published, member])]

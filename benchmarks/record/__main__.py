"""Train each candidate on a slice of the raters' votes, and score it on the trial posts.

No test post is scored. Each figure is that of the best decoder for those labels.
"""

import argparse
import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from lightning.pytorch import seed_everything

from benchmarks.record.expected_f1 import likeliest_spans
from benchmarks.record.taggers import Adversarial, OnASlice, WithAnySpanHead
from benchmarks.timing import EpochTimer, print_table, timed_trainer
from datamodules import ToxicDataModule
from datamodules.scored import ScoredPost
from datamodules.text.spans import to_offsets
from ensembles.methods import mean_post
from zoo.decoding.selection import best_official_f1, candidate_f1s, strict_gold
from zoo.metrics.spans import character_f1
from zoo.runs.ensemble import Runs, calibration_of

_RESULTS = Path(__file__).parents[2] / "results/semeval2021"
_BEST = ["votes-minilm", "votes-mrc", "votes-roberta"]
_ON_THE_TOXIC_BACKBONE = ["toxic-roberta", "student", "flair-crf"]

_SHARED = {"dropout": 0.1, "label_smoothing": 0.0, "encoder_dropout": False, "warmup": 0.06}
_MINILM = _SHARED | {"backbone": "sentence-transformers/all-MiniLM-L6-v2", "learning_rate": 1e-4}
_FROZEN = _SHARED | {"layers": [1, 11, -1], "frozen_layers": 22, "learning_rate": 3e-4}
_ADAPTERS = _SHARED | {"adapter_rank": 12, "learning_rate": 5e-4}
_CANDIDATES: dict[str, tuple[type[OnASlice], dict[str, Any], int]] = {
    "minilm": (OnASlice, _MINILM, 1),
    "any-span": (WithAnySpanHead, _MINILM, 1),
    "adversarial": (Adversarial, _MINILM, 1),
    "modernbert": (OnASlice, _FROZEN | {"backbone": "answerdotai/ModernBERT-base"}, 4),
    "toxic-backbone": (OnASlice, _ADAPTERS | {"backbone": "toxic-roberta"}, 1),
}
"""Each has a class, its settings and its epochs."""


def trained(candidate: str, posts: int) -> list[ScoredPost]:
    """The trial posts, as the candidate scores them after training."""
    model_class, settings, epochs = _CANDIDATES[candidate]
    seed_everything(0, verbose=False)
    model = model_class(**settings)
    model.posts = posts
    data = ToxicDataModule("semeval2021-votes", batch_size=16)
    timed_trainer(EpochTimer(), max_epochs=epochs).fit(model, data)
    return model.predictions


def mean_of(members: Sequence[Sequence[ScoredPost]]) -> list[ScoredPost]:
    fits = list(map(calibration_of, members))
    return [mean_post(post, fits) for post in zip(*members, strict=True)]


def by_threshold(posts: Sequence[ScoredPost]) -> list[float]:
    """F1 on strict trial, with disputed posts at half weight, and on the official labels."""
    examples = [post.example for post in posts]
    words, scores = [post.words for post in posts], [post.scores for post in posts]
    strict = candidate_f1s(words, scores, strict_gold(examples), [x.weight for x in examples])
    return [strict.max(), best_official_f1(posts)]


def by_expected_f1(posts: Sequence[ScoredPost]) -> list[float]:
    examples, f1s = [post.example for post in posts], []
    golds, weights = strict_gold(examples), [x.weight for x in examples]
    for scale, caution in itertools.product((1, 1.5), (0.15, 0.25, 0.35, 0.5, 0.75, 1)):
        found = [to_offsets(likeliest_spans(post, scale, caution)) for post in posts]
        strict = list(map(character_f1, found, golds))
        official = list(map(character_f1, found, (x.offsets or () for x in examples)))
        f1s.append([np.average(strict, weights=weights), np.mean(official)])
    return list(np.max(f1s, axis=0))


def rows(candidates: Sequence[str], posts: int) -> Iterator[list[str]]:
    best = Runs([_RESULTS / name for name in _BEST]).scored_posts("val")
    yield ["best", "", "", *_points(by_threshold(mean_of(best)))]
    yield ["best, for expected F1", "", "", *_points(by_expected_f1(mean_of(best)))]
    for name in [*_ON_THE_TOXIC_BACKBONE, *candidates]:
        if name in _CANDIDATES:
            member = trained(name, posts)
        else:
            (member,) = Runs([_RESULTS / name]).scored_posts("val")
        together = mean_of([*best, member])
        yield [name, *_points(by_threshold(member)), *_points(by_threshold(together))]


def _points(f1s: Sequence[float]) -> list[str]:
    return [f"{100 * f1:.1f}" for f1 in f1s]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.record", description=__doc__)
    parser.add_argument("--candidates", nargs="*", choices=_CANDIDATES, default=list(_CANDIDATES))
    parser.add_argument("--posts", type=int, default=3000, help="how many each learns from")
    args = parser.parse_args()
    header = ["Candidate", "Strict", "Official", "Strict, with best", "Official, with best"]
    print_table(header, rows(args.candidates, args.posts))

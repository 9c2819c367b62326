"""Other members and another decoder for the ensemble `best`, on the trial posts.

Each figure is that of the best decoder for those labels.
"""

import itertools
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np

from benchmarks.record.expected_f1 import likeliest_spans
from benchmarks.record.variants import AdversarialTagger, Candidate, Tagger, WithAnySpanHead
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
CANDIDATES = {
    "minilm": Candidate(Tagger, _MINILM),
    "any-span": Candidate(WithAnySpanHead, _MINILM),
    "adversarial": Candidate(AdversarialTagger, _MINILM),
    "modernbert": Candidate(Tagger, _FROZEN | {"backbone": "answerdotai/ModernBERT-base"}, 4),
}
HEADER = ["Candidate", "Strict", "Official", "Strict, with best", "Official, with best"]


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


def rows(candidates: Sequence[str], posts: int) -> Iterator[tuple[str, list[float | None]]]:
    best = Runs([_RESULTS / name for name in _BEST]).scored_posts("val")
    yield "best", [None, None, *by_threshold(mean_of(best))]
    yield "best, for expected F1", [None, None, *by_expected_f1(mean_of(best))]
    for name in [*_ON_THE_TOXIC_BACKBONE, *candidates]:
        if name in CANDIDATES:
            data = ToxicDataModule("semeval2021-votes", batch_size=16)
            member = CANDIDATES[name].validated(data, posts)
        else:
            (member,) = Runs([_RESULTS / name]).scored_posts("val")
        yield name, [*by_threshold(member), *by_threshold(mean_of([*best, member]))]

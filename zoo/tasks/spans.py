"""Finding the toxic spans of a post and, where the schema names any, their kinds."""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from datamodules.examples import Example, Gold, Schema
from datamodules.io.span_predictions import format_span_predictions, read_span_predictions
from datamodules.scored import ScoredPost
from datamodules.text.spans import to_offsets
from datamodules.text.words import Tag, Word, tag_words
from zoo.decoding.decoders import ThresholdDecoder, around_links, spans_from_tags
from zoo.decoding.selection import best_decoder, decoder_posts
from zoo.features.channels import Arrays
from zoo.metrics.bootstrap import Floats
from zoo.metrics.macro_f1 import Counts
from zoo.metrics.spans import character_f1, score_spans
from zoo.tasks.base import Answer, Figures, Task, file_tag


@dataclass(frozen=True)
class Spans(Task):
    """Scored by SemEval-2021's character F1."""

    name = "spans"
    gold = Gold.SPANS
    marks_words = True

    def is_known(self, example: Example) -> bool:
        return example.spans is not None or example.soft_scores is not None

    def word_targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        """`tags`, `toxic` from 0 to 1, and whether those are `known`.

        `kinds` [N, K] is all zeros for a word that is not toxic, or whose kind is unknown.
        """
        if example.soft_scores is None:
            tags = np.array(tag_words(words, example.offsets or frozenset()), dtype=np.int64)
            toxic = (tags != Tag.OUTSIDE).astype(np.float32)
        else:
            toxic = example.soft_scores
            continues = np.append(0, toxic[:-1]) > 0.5
            tags = np.where(toxic > 0.5, np.where(continues, Tag.INSIDE, Tag.BEGIN), Tag.OUTSIDE)
        known = np.full(len(words), Spans.is_known(self, example))
        targets: Arrays = {"tags": tags, "toxic": toxic, "known": known}
        if self.schema.kinds:
            marked = [tag_words(words, _of_kind(example, kind)) for kind in self.schema.kinds]
            kinds = np.array(marked, dtype=np.bool_).T
            targets["kinds"] = (kinds / kinds.sum(1, keepdims=True).clip(1)).astype(np.float32)
        return targets

    def choose_decoder(self, posts: Sequence[ScoredPost]) -> ThresholdDecoder:
        return best_decoder(decoder_posts(posts))[1]

    def decode(self, post: ScoredPost, decoder: ThresholdDecoder) -> None:
        post.spans = around_links(post, decoder(post.words, post.scores))
        if post.tags is not None:
            post.native_spans = around_links(post, spans_from_tags(post.words, post.tags))

    def files(self, split: str) -> dict[str, str]:
        tag = file_tag(split)
        return {"tuned": f"spans-{tag}.txt", "native": f"spans-{tag}-native.txt"}

    def answers(self, post: ScoredPost) -> dict[str, Answer]:
        return {"tuned": to_offsets(post.spans), "native": to_offsets(post.native_spans)}

    def answers_of(self, posts: Sequence[ScoredPost]) -> dict[str, Mapping[str, Answer]]:
        """A bundle and an ensemble give no tags, so they have no native answers."""
        answers = super().answers_of(posts)
        if any(post.words and post.tags is None for post in posts):
            del answers["native"]
        return answers

    def format_answers(self, answers: Mapping[str, Answer]) -> str:
        return format_span_predictions(answers)

    def read_answers(self, path: Path) -> dict[str, Answer]:
        return read_span_predictions(path)

    def score(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Figures:
        """Where the gold has kinds, `kinds` gives the share of each one's characters found."""
        figures = score_spans(answers, [e.offsets or () for e in gold])._asdict()
        for kind in Schema.of(gold).kinds:
            counts = _count(answers, [_of_kind(example, kind) for example in gold])
            recall = {"recall": counts.ratios()["recall"], "characters": counts.wanted}
            figures.setdefault("kinds", {})[kind] = recall
        return figures

    def outcomes(self, answers: Sequence[Answer], gold: Sequence[Example]) -> Floats:
        pairs = zip(answers, gold, strict=True)
        return np.array([[character_f1(answer, e.offsets or ()), 1] for answer, e in pairs])

    def f1_of_totals(self, totals: Floats) -> Floats:
        return totals[..., 0, :] / totals[..., 1, :]

    def score_posts(self, posts: Sequence[ScoredPost]) -> dict[str, Figures]:
        """Adds the score of the posts that choose the decoder, and the F1 of each named kind."""
        scores = super().score_posts(posts)
        choosers = decoder_posts(posts)
        if choosers and not all(x.example.chooses_decoder for x in posts):
            scores["test_like"] = super().score_posts(choosers)["tuned"]
        known = [post for post in posts if post.example.spans is not None]
        for kind, figures in scores.get("tuned", {}).get("kinds", {}).items():
            if kind in self.schema.kinds:
                called = [to_offsets(x for x in p.spans if p.kind_of(x) == kind) for p in known]
                figures["f1"] = _count(called, [_of_kind(p.example, kind) for p in known]).ratios()[
                    "f1"
                ]
        return scores

    def validation_score(self, posts: Sequence[ScoredPost]) -> float:
        """Until a model flags anything its F1 stands still, which would stop training early.

        It then ranks below 0, by the share of all its word scores that falls on toxic words.
        """
        gold = [post for post in posts if post.example.spans is not None]
        if any(post.native_spans for post in gold) or not any(x.example.spans for x in gold):
            return super().validation_score(posts)
        scores = np.concatenate([post.scores for post in gold])
        toxic = [x for post in gold for x in _in_gold(post)]
        return float((scores @ toxic) / max(scores.sum(), 1e-12) - 1)


def _in_gold(post: ScoredPost) -> list[bool]:
    offsets = post.example.offsets or frozenset()
    return [start in offsets for start, _ in post.words]


def _of_kind(example: Example, kind: str) -> frozenset[int]:
    return to_offsets((start, end) for start, end, own in example.spans or () if own == kind)


def _count(found: Sequence[Set[int]], wanted: Sequence[Set[int]]) -> Counts:
    hits = sum(len(a & b) for a, b in zip(found, wanted, strict=True))
    return Counts(hits, sum(map(len, found)), sum(map(len, wanted)))

"""A post as a tagger leaves it, and the scores of many."""

from collections.abc import Sequence
from dataclasses import dataclass

from datamodules.examples import Example
from datamodules.text.spans import Range, to_offsets
from zoo.decoding.decoders import Scores
from zoo.metrics.spans import SpanScore, score_spans


@dataclass
class TaggedPost:
    """`spans` come from the tuned decoder, and `native_spans` from the paper's."""

    example: Example
    words: list[Range]
    scores: Scores
    spans: list[Range]
    native_spans: list[Range]


def score_posts(posts: Sequence[TaggedPost]) -> dict[str, SpanScore]:
    """Tuned and native decoding against the original offsets, and tuned against strict ones."""
    tuned = [to_offsets(post.spans) for post in posts]
    gold = [post.example.offsets or () for post in posts]
    scores = {
        "tuned": score_spans(tuned, gold),
        "native": score_spans([to_offsets(post.native_spans) for post in posts], gold),
    }
    if all(post.example.strict_offsets is not None for post in posts):
        scores["strict"] = score_spans(tuned, [p.example.strict_offsets or () for p in posts])
    return scores

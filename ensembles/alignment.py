"""Scores for models that divide a post into different words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, pairwise

import numpy as np

from datamodules.scored import ScoredPost
from datamodules.text.spans import Range


def aligned(posts: Sequence[ScoredPost]) -> Sequence[ScoredPost]:
    """Several models' answers for one post, on words that are cut wherever any of theirs is."""
    words = [list(post.words) for post in posts]
    if all(own == words[0] for own in words):
        return posts
    shared = finest_words(words)
    return [on_words(post, shared) for post in posts]


def finest_words(divisions: Sequence[Sequence[Range]]) -> list[Range]:
    """All that any division covers, cut at the edges of each."""
    words = list(chain.from_iterable(divisions))
    covered = {offset for start, end in words for offset in range(start, end)}
    edges = sorted(set(chain.from_iterable(words)))
    return [(start, end) for start, end in pairwise(edges) if start in covered]


def on_words(post: ScoredPost, words: Sequence[Range]) -> ScoredPost:
    """The post with other words. Each scores as the highest old one that it touches, or 0."""
    scores, absent = post.scores.tolist(), len(post.words)
    touched = (range(absent)[post.words_in(word)] for word in words)
    source = [max(x, key=scores.__getitem__, default=absent) for x in touched]
    zero = np.float32(0)
    return replace(
        post,
        words=words,
        scores=np.append(post.scores, zero)[source],
        kind_scores={kind: np.append(x, zero)[source] for kind, x in post.kind_scores.items()},
        tags=None,
    )

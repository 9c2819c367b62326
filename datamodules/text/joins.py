"""Labelled posts joined into longer ones, to teach that civil talk around abuse is no excuse."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from datamodules.examples import TOXICITY, Example, GoldSpan
from datamodules.text.reading import read_words

_LONGEST_PART, _MOST_NEIGHBOURS, _CIVIL = 140, 3, 0.2


def among_civil_posts(posts: Sequence[Example], count: int) -> Iterator[Example]:
    """Up to `count` short posts, each with civil ones around it. Always the same ones.

    The posts need `soft_scores` for their `read_words`, and the same labels. A label of the whole
    is that of its highest part.
    """
    chance, short = random.Random(0), [x for x in posts if len(x.text) <= _LONGEST_PART]
    civil = [x for x in short if x.labels.get(TOXICITY, 1) < _CIVIL and _ends_a_sentence(x)]
    for post in chance.choices(short, k=count) if civil else ():
        parts = chance.choices(civil, k=chance.randint(1, _MOST_NEIGHBOURS))
        parts.insert(chance.randint(0, len(parts)) if _ends_a_sentence(post) else len(parts), post)
        if whole := _joined(parts):
            yield whole


def _ends_a_sentence(post: Example) -> bool:
    return post.text.endswith((".", "!", "?"))


def _joined(parts: Sequence[Example]) -> Example | None:
    """None where the whole reads as other words, as when markup reaches from part to part."""
    text = " ".join(part.text for part in parts)
    scores = np.concatenate([x.soft_scores for x in parts if x.soft_scores is not None])
    if len(scores) != len(read_words(text)):
        return None
    spans, shift = [], 0
    for part in parts:
        spans += [GoldSpan(shift + a, shift + b, kind) for a, b, kind in part.spans or ()]
        shift += len(part.text) + 1
    labels = {name: max(part.labels[name] for part in parts) for name in parts[0].labels}
    return Example("", text, tuple(spans), labels, soft_scores=scores)

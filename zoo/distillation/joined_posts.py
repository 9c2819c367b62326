"""Labelled posts joined into longer ones, to teach that civil talk around abuse is no excuse."""

import random
from collections.abc import Iterator, Sequence

import numpy as np

from datamodules.attributes import TOXICITY
from datamodules.examples import Example, GoldSpan
from zoo.text.disguises import locate_plain_words

_LONGEST_POST, _LONGEST_NEIGHBOUR, _MOST_NEIGHBOURS = 140, 200, 3
_CIVIL, _HARMLESS = 0.2, 0.25


def among_civil_posts(
    posts: Sequence[Example], neighbours: Sequence[Example], count: int
) -> Iterator[Example]:
    """Up to `count` of the short posts, each among civil `neighbours`. Always the same ones.

    Only those with `soft_scores` for their `plain_words` count. The whole has their highest labels.
    """
    chance = random.Random(0)
    short = [x for x in _scored(posts, _LONGEST_POST) if _stays_as_it_is(x)]
    civil = [
        x for x in _scored(neighbours, _LONGEST_NEIGHBOUR) if x.labels.get(TOXICITY, 1) < _CIVIL
    ]
    for post in chance.choices(short, k=count) if short and civil else ():
        parts = chance.choices(civil, k=chance.randint(1, _MOST_NEIGHBOURS))
        parts.insert(chance.randint(0, len(parts)), post)
        if whole := _joined(parts):
            yield whole


def _scored(posts: Sequence[Example], longest: int) -> Iterator[Example]:
    return (x for x in posts if x.soft_scores is not None and len(x.text) <= longest)


def _stays_as_it_is(post: Example) -> bool:
    """A rude word may count for less in a long post, but a threat or hate does not."""
    gravest = max(post.labels.get(name, 0) for name in ("threat", "identity_attack"))
    return gravest >= 0.5 or post.labels.get(TOXICITY, 1) < _HARMLESS


def _joined(parts: Sequence[Example]) -> Example | None:
    """None where the whole reads as other words, as when markup reaches from part to part."""
    text = " ".join(part.text for part in parts)
    scores = np.concatenate([x.soft_scores for x in parts if x.soft_scores is not None])
    if len(scores) != len(locate_plain_words(text)[0]):
        return None
    spans, shift = [], 0
    for part in parts:
        spans += [GoldSpan(shift + a, shift + b, kind) for a, b, kind in part.spans or ()]
        shift += len(part.text) + 1
    shared = (name for name in parts[0].labels if all(name in x.labels for x in parts))
    labels = {name: max(part.labels[name] for part in parts) for name in shared}
    return Example("", text, tuple(spans), labels, soft_scores=scores)

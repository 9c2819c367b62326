"""A model's worst false alarms and misses, to be read. For validation sets only."""

from collections.abc import Collection, Iterator, Sequence
from textwrap import shorten

import numpy as np

import zoo
from benchmarks.moderation.answers import Answers, Post
from benchmarks.moderation.markdown import Table
from benchmarks.moderation.sets import Sets
from zoo.reports.safe_text import markdown_cell

_LONGEST = 240


def error_tables(model: Answers, sets: Sets, names: Collection[str], count: int) -> Iterator[Table]:
    for name, posts, gold, attribute in _judged(sets, names):
        toxic = np.array(gold, dtype=np.bool_)
        predictions = model.predictions(posts)
        if attribute:
            scores = model.scores(posts, attribute)
            flags, by = scores >= 0.5, model.noting_fallback(f"`{attribute}`", attribute)
        else:
            scores, flags, by = (
                np.array([x.score for x in predictions]),
                model.flags(posts),
                "Score",
            )
        order = scores.argsort(kind="stable")
        for what, wrong, worst_first in (
            ("false alarms", flags & ~toxic, order[::-1]),
            ("misses", toxic & ~flags, order),
        ):
            if worst := [x for x in worst_first if wrong[x]][:count]:
                yield Table(
                    f"{model.name} on {name}: the worst {len(worst)} of {wrong.sum():,} {what}",
                    [by, "Spans", "Post"],
                    [[f"{scores[x]:.2f}", *_shown(predictions[x])] for x in worst],
                )


def _judged(
    sets: Sets, names: Collection[str]
) -> Iterator[tuple[str, Sequence[Post], list[bool], str | None]]:
    """Each set with which of its posts are toxic, and the attribute that is to say so, if any."""
    for name in names:
        if name in ("threats", "hate", "civil", "tweets", "amazon", "paragraphs"):
            posts = getattr(sets, name)
            yield name, posts, [name in ("threats", "hate")] * len(posts), None
        elif name in ("semeval", "hatexplain"):
            posts = getattr(sets, name)
            yield name, posts, [bool(x.spans) for x in posts], None
        elif name in ("dynahate", "gab"):
            posts, label = getattr(sets, name), "identity_attack"
            yield name, posts, [x.labels[label] >= 0.5 for x in posts], label
        elif name == "offenseval":
            yield name, sets.offenseval, [bool(x.offensive) for x in sets.offenseval], None


def _shown(prediction: zoo.Prediction) -> list[str]:
    spans = "; ".join(x.text + (f" ({x.kind})" if x.kind else "") for x in prediction.spans)
    return [markdown_cell(shorten(x, _LONGEST, placeholder=" …")) for x in (spans, prediction.text)]

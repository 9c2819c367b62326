"""The quick way for a network that reads only a `Spelling`: no object is made for each word."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np

from datamodules.examples import Example, Schema
from datamodules.scored import Ranges, ScoredPost
from datamodules.text.words import Located
from zoo.features.channels import Arrays
from zoo.features.featurizer import sorted_batches
from zoo.features.spelling import Spelling
from zoo.features.windowed import join, scored_post
from zoo.features.windows import MAX_WORDS, Window, plan_windows

# In words: the most in one run of the network, and what it costs to start a run.
_BUDGET, _RUN_COST = 1024, 100


def score_spelt(
    examples: Sequence[Example],
    located: Sequence[Located],
    name: str,
    channel: Spelling,
    run: Callable[[Arrays], Arrays],
    schema: Schema,
) -> list[ScoredPost]:
    """As `WindowedPosts` would score them."""
    plans = [_windows(len(texts)) for texts, _, _ in located]
    rows = [
        texts[window.start : window.end] if len(plan) > 1 else texts
        for (texts, _, _), plan in zip(located, plans, strict=True)
        for window in plan
    ]
    outputs = iter(_run_in_batches(rows, name, channel, run))
    posts = []
    for example, (_, starts, ends), plan in zip(examples, located, plans, strict=True):
        own = next(outputs) if len(plan) == 1 else join([(next(outputs), x) for x in plan])
        words = Ranges(starts, ends) if "scores" in own else []
        posts.append(scored_post(example, words, own, schema))
    return posts


@lru_cache(MAX_WORDS)
def _windows(words: int) -> list[Window]:
    return plan_windows(words)


def _run_in_batches(
    rows: Sequence[list[str]], name: str, channel: Spelling, run: Callable[[Arrays], Arrays]
) -> list[Arrays]:
    """The outputs for each row of words, without their padding."""
    lengths = list(map(len, rows))
    outputs: list[Arrays] = [{} for _ in rows]
    for batch in sorted_batches(lengths, _BUDGET, _RUN_COST):
        sizes = [lengths[index] for index in batch]
        mask = np.arange(sizes[-1]) < np.array(sizes)[:, None]
        grams = np.zeros((*mask.shape, channel.width), np.int32)
        grams[mask] = channel.rows(chain.from_iterable(rows[index] for index in batch))
        for key, given in run({"mask": mask, f"{name}.grams": grams}).items():
            for index, size, row in zip(batch, sizes, given, strict=True):
                outputs[index][key] = row if key == "labels" else row[:size]
    return outputs

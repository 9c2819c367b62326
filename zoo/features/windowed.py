"""Posts as windows of features, and the way back from a network's outputs to scored posts."""

import gc
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import reduce

import numpy as np

from datamodules.examples import Example, Schema
from datamodules.scored import NO_SCORES, Ranges, ScoredPost, Scores
from datamodules.text.spans import Range
from datamodules.text.words import Located, Word
from zoo.features.channels import Arrays, BatchLimits, Channel
from zoo.features.featurizer import Featurizer, sorted_batches
from zoo.features.windows import Passage, Window

Targets = Callable[[Example, Sequence[Word]], tuple[Arrays, Arrays]]
"""Gives a post's arrays with a row for each word, and those for the post as a whole."""
Run = Callable[[list[int]], Arrays]
"""Takes the numbers of a batch's windows, and gives the network's outputs."""

_ACCELERATOR_LIMITS = BatchLimits(16_384)


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Many small objects, none of them in a cycle, would set off one vain search after another."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class WindowedPosts:
    """`rows` holds each window's inputs and targets, and `costs` the positions that it takes.

    With `targets`, which are for training, each row also has its words' targets and its post's.
    """

    @_collector_paused()
    def __init__(
        self, examples: Sequence[Example], featurizer: Featurizer, targets: Targets | None = None
    ) -> None:
        self.examples = examples
        self.rows: list[Arrays] = []
        self.costs: list[int] = []
        self._windows: list[Window] = []
        # For each post its words, and for each of its passages the first word and the rows.
        self._posts: list[tuple[Ranges, list[tuple[int, range]]]] = []
        limits = (channel.cpu_limits for channel in featurizer.channels.values())
        self._cpu_limits = min(limits, default=Channel.cpu_limits)
        if targets:
            featurizer = featurizer.for_training
        read = [featurizer.passages(example.text) for example in examples]
        for example, (located, passages) in zip(examples, read, strict=True):
            placed = [self._add(featurizer, example.text, located, x) for x in passages]
            self._posts.append((Ranges(located[1], located[2]), placed))
            if targets and located[0]:
                per_word, whole = targets(example, list(map(Word, *located)))
                for first, rows in placed:
                    for number in rows:
                        start, end, *_ = self._windows[number]
                        own = slice(first + start, first + end)
                        self.rows[number] |= {key: x[own] for key, x in per_word.items()} | whole

    def _add(
        self, featurizer: Featurizer, text: str, located: Located, passage: Passage
    ) -> tuple[int, range]:
        first = len(self.rows)
        for window, inputs, cost in featurizer.windows(text, located, passage):
            self._windows.append(window)
            self.rows.append(inputs)
            self.costs.append(cost)
        return passage[0], range(first, len(self.rows))

    def rows_by_post(self) -> Iterator[list[int]]:
        """For each post that has any words."""
        return filter(None, ([n for _, rows in x for n in rows] for _, x in self._posts))

    def score(
        self,
        run: Run,
        schema: Schema,
        on_cpu: bool,
        may_pad: bool = True,
        run_all: Callable[[Run, list[list[int]]], Iterable[Arrays]] = map,
    ) -> list[ScoredPost]:
        """Score the posts, in batches of windows of like length. `run_all` works like `map`."""
        outputs: dict[int, Arrays] = {}
        budget, run_cost = self._cpu_limits if on_cpu else _ACCELERATOR_LIMITS
        batches = list(sorted_batches(self.costs, budget, run_cost if may_pad else 0))
        for windows, arrays in zip(batches, run_all(run, batches), strict=True):
            outputs |= by_window(windows, arrays)
        return self.scored_posts(outputs, schema)

    @_collector_paused()
    def scored_posts(self, outputs: Mapping[int, Arrays], schema: Schema) -> list[ScoredPost]:
        """Join each post's windows. Where only some were run, only their posts come back.

        Outputs are `scores` and `tags` [N], `kinds` [N, K] and `labels` [L]; any may be absent.
        """
        posts, windows = [], self._windows
        for example, (words, passages) in zip(self.examples, self._posts, strict=True):
            try:
                parts = [(x, [(outputs[n], windows[n]) for n in rows]) for x, rows in passages]
            except KeyError:  # one of its windows was not run
                continue
            joined = highest([(start, join(own)) for start, own in parts], len(words))
            posts.append(scored_post(example, words if "scores" in joined else [], joined, schema))
        return posts


def scored_post(
    example: Example, words: Sequence[Range], outputs: Arrays, schema: Schema
) -> ScoredPost:
    """Name a post's outputs. One without words has no label, or all classes alike."""
    post = ScoredPost(example, words, outputs.get("scores", NO_SCORES), tags=outputs.get("tags"))
    if schema.kinds:
        kinds = outputs.get("kinds", NO_SCORES).reshape(-1, len(schema.kinds))
        post.kind_scores = dict(zip(schema.kinds, kinds.T, strict=True))
    if schema.labels:
        if (labels := outputs.get("labels")) is None:
            labels = np.full(len(schema.labels), float(schema.exclusive))
        labels = labels / labels.sum() if schema.exclusive else labels
        post.label_scores = dict(zip(schema.labels, labels.tolist(), strict=True))
    return post


def by_window(windows: Sequence[int], outputs: Arrays) -> dict[int, Arrays]:
    """A batch's outputs, taken apart."""
    parts: dict[int, Arrays] = {window: {} for window in windows}
    for key, rows in outputs.items():
        for window, row in zip(windows, rows, strict=False):
            parts[window][key] = row
    return parts


def highest(passages: Sequence[tuple[int, Arrays]], words: int) -> Arrays:
    """Each label and each word scores as in its highest passage, so no text can hide another.

    A passage is its first word and its outputs. Together they cover the post's `words`.
    """
    if len(passages) < 2:
        return passages[0][1] if passages else {}
    by_word = {key: x for key, x in passages[0][1].items() if key != "labels"}
    best = {key: np.full((words, *x.shape[1:]), -1, x.dtype) for key, x in by_word.items()}
    for start, part in passages:
        own = slice(start, start + len(part["scores"]))
        higher = part["scores"] > best["scores"][own]
        for key, x in best.items():
            np.copyto(x[own].T, part[key].T, where=higher)  # words on the last axis
    return best | {"labels": reduce(np.maximum, [x["labels"] for _, x in passages])}


def join(parts: Sequence[tuple[Arrays, Window]]) -> Arrays:
    """Words come from the window that keeps them. A label scores as in its highest window."""
    if len(parts) == 1:
        ((outputs, window),) = parts
        return {key: x if key == "labels" else x[: window.end] for key, x in outputs.items()}
    joined = {
        key: np.max([x[key] for x, _ in parts], axis=0)
        if key == "labels"
        else np.concatenate([x[key][window.kept] for x, window in parts])
        for key in (parts[0][0] if parts else ())
    }
    if {"labels", "scores"} <= joined.keys():
        _keep_best_words(joined["scores"], parts)
    return joined


def _keep_best_words(scores: Scores, parts: Sequence[tuple[Arrays, Window]]) -> None:
    """A window's labels count for the whole post, so the word that it blames must count too."""
    for outputs, window in parts:
        own = outputs["scores"][: window.end - window.start]  # the rest is a batch's padding
        place = window.start + int(own.argmax())
        scores[place] = max(scores[place], own.max())

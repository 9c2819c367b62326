"""Posts as windows of features, and the way back from a network's outputs to scored posts."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from datamodules.examples import Example, Schema
from datamodules.scored import NO_SCORES, ScoredPost, Scores
from datamodules.text.spans import Range
from datamodules.text.words import Word
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, sorted_batches
from zoo.features.windows import Window

Targets = Callable[[Example, Sequence[Word]], tuple[Arrays, Arrays]]
"""Gives a post's arrays with a row for each word, and those for the post as a whole."""

# Positions in a batch. On a CPU, small batches stay in its caches and waste little on padding.
_CPU_BUDGET, _ACCELERATOR_BUDGET = 512, 16_384


class WindowedPosts:
    """`rows` holds each window's inputs and targets, and `lengths` its size for batching."""

    def __init__(
        self, examples: Sequence[Example], featurizer: Featurizer, targets: Targets | None = None
    ) -> None:
        self.examples = examples
        self.words = [featurizer.words(example.text) for example in examples]
        self.rows: list[Arrays] = []
        self._windows: list[dict[int, Window]] = []
        for example, words in zip(examples, self.words, strict=True):
            per_word, whole = targets(example, words) if targets and words else ({}, {})
            self._windows.append({})
            for window, inputs in featurizer.windows(example.text, words):
                self._windows[-1][len(self.rows)] = window
                own = {key: x[window.start : window.end] for key, x in per_word.items()}
                self.rows.append(inputs | own | whole)
        # An encoder's tokens cost the most, where there is one.
        self.lengths = [len(row.get("encoder.ids", row["mask"])) for row in self.rows]

    def score(
        self, run: Callable[[list[int]], Arrays], schema: Schema, on_cpu: bool
    ) -> list[ScoredPost]:
        """`run` takes the numbers of a batch's windows, and gives the network's outputs."""
        outputs: dict[int, Arrays] = {}
        for windows in sorted_batches(self.lengths, _CPU_BUDGET if on_cpu else _ACCELERATOR_BUDGET):
            outputs |= by_window(windows, run(windows))
        return self.scored_posts(outputs, schema)

    def scored_posts(self, outputs: Mapping[int, Arrays], schema: Schema) -> list[ScoredPost]:
        """Join each post's windows. Where only some were run, only their posts come back.

        Outputs are `scores` and `tags` [N], `kinds` [N, K] and `labels` [L]; any may be absent.
        """
        posts = []
        for example, words, windows in zip(self.examples, self.words, self._windows, strict=True):
            if windows.keys() <= outputs.keys():
                joined = join([(outputs[number], window) for number, window in windows.items()])
                ranges = [(word.start, word.end) for word in words] if "scores" in joined else []
                posts.append(scored_post(example, ranges, joined, schema))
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
    return {
        window: {key: x[row] for key, x in outputs.items()} for row, window in enumerate(windows)
    }


def join(parts: Sequence[tuple[Arrays, Window]]) -> Arrays:
    """Words come from the window that keeps them. A label scores as in its highest window."""
    joined = {
        key: np.max([x[key] for x, _ in parts], axis=0)
        if key == "labels"
        else np.concatenate([x[key][window.kept] for x, window in parts])
        for key in (parts[0][0] if parts else ())
    }
    if len(parts) > 1 and {"labels", "scores"} <= joined.keys():
        _keep_best_words(joined["scores"], parts)
    return joined


def _keep_best_words(scores: Scores, parts: Sequence[tuple[Arrays, Window]]) -> None:
    """A window's labels count for the whole post, so the word that it blames must count too."""
    for outputs, window in parts:
        own = outputs["scores"][: window.end - window.start]  # the rest is a batch's padding
        place = window.start + int(own.argmax())
        scores[place] = max(scores[place], own.max())

"""Posts as windows of features, and the way back from windows to posts."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np

from datamodules.examples import Example
from datamodules.text.words import Word
from zoo.decoding.windows import Window
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer

Targets = Callable[[Example, Sequence[Word]], Arrays]
ReadPost = tuple[Example, list[Word], Arrays]


class WindowedPosts:
    """`rows` holds each window's inputs and targets, and `lengths` its size for batching."""

    def __init__(
        self, examples: Sequence[Example], featurizer: Featurizer, targets: Targets | None = None
    ) -> None:
        self.examples = examples
        self.words = [featurizer.words(example.text) for example in examples]
        self.rows: list[Arrays] = []
        self._windows: list[list[tuple[int, Window]]] = []
        for example, words in zip(examples, self.words, strict=True):
            per_word = targets(example, words) if targets and words else {}
            self._windows.append([])
            for window, inputs in featurizer.windows(example.text, words):
                self._windows[-1].append((len(self.rows), window))
                own_targets = {key: x[window.start : window.end] for key, x in per_word.items()}
                self.rows.append(inputs | own_targets)
        # An encoder's tokens cost the most, where there is one.
        self.lengths = [len(row.get("encoder.ids", row["mask"])) for row in self.rows]

    def stitch(self, outputs: Mapping[int, Arrays]) -> Iterator[ReadPost]:
        """Per-word outputs for each post, in order. Those of a post without words are empty.

        Where Lightning was told to run only some batches, only their posts come back.
        """
        for example, words, windows in zip(self.examples, self.words, self._windows, strict=True):
            if all(index in outputs for index, _ in windows):
                parts = [(outputs[index], window.kept) for index, window in windows]
                keys = parts[0][0] if parts else ()
                joined = {key: np.concatenate([x[key][kept] for x, kept in parts]) for key in keys}
                yield example, words, joined


def sorted_batches(sizes: Sequence[int], budget: int) -> Iterator[list[int]]:
    """Indices from small to large, in batches that fit the budget once they are padded."""
    batch: list[int] = []
    for index in sorted(range(len(sizes)), key=sizes.__getitem__):
        if batch and (len(batch) + 1) * sizes[index] > budget:
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch

"""Posts as windows of features, and the way back from windows to posts."""

from collections.abc import Callable, Iterator, Mapping, Sequence

import numpy as np
import torch
from torch import Tensor

from datamodules.examples import Example
from datamodules.words import Word
from zoo.decoding.windows import Window
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, channel_part, pad_batch
from zoo.layers.embedding import WordEmbedding
from zoo.layers.feature_cache import FeatureCache

Batch = dict[str, Tensor]
Targets = Callable[[Example, Sequence[Word]], Arrays]
ReadPost = tuple[Example, list[Word], Arrays]


class WindowBatches:
    """A list of window numbers gives a batch: inputs, cached features, targets and `window`."""

    def __init__(
        self, examples: Sequence[Example], featurizer: Featurizer, targets: Targets | None = None
    ) -> None:
        self.examples = examples
        self.words = [featurizer.words(example.text) for example in examples]
        self._windows: list[list[tuple[int, Window]]] = []
        self._rows: list[Arrays] = []
        self._caches: dict[str, FeatureCache] = {}
        for example, words in zip(examples, self.words, strict=True):
            windows = featurizer.windows(words)
            per_word = targets(example, words) if targets and words else {}
            self._windows.append(list(enumerate(windows, len(self._rows))))
            for start, end, *_ in windows:
                own_targets = {key: values[start:end] for key, values in per_word.items()}
                self._rows.append(featurizer.encode(words[start:end]) | own_targets)
        self.lengths = [len(row["mask"]) for row in self._rows]

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, indices: list[int]) -> Batch:
        arrays = pad_batch([self._with_cached(self._rows[index]) for index in indices])
        batch = {key: torch.from_numpy(array) for key, array in arrays.items()}
        return batch | {"window": torch.tensor(indices)}

    def use_cache(
        self, embeddings: Mapping[str, WordEmbedding], rank: int = 0, ranks: int = 1
    ) -> None:
        """Compute what is frozen now, and read it from disk from then on."""
        for name, embedding in embeddings.items():
            if embedding.cacheable:
                self._caches[name] = FeatureCache.of(embedding)
                rows = [channel_part(row, name) for row in self._rows]
                self._caches[name].fill(embedding, rows, rank, ranks)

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

    def _with_cached(self, row: Arrays) -> Arrays:
        for name, cache in self._caches.items():
            row = row | {f"{name}.{k}": x for k, x in cache.read(channel_part(row, name)).items()}
        return row


def by_window(batch: Batch, outputs: Batch) -> dict[int, Arrays]:
    """A batch's outputs [B, N], ready for `stitch`."""
    arrays = {key: x.numpy(force=True) for key, x in outputs.items()}
    windows = enumerate(batch["window"].tolist())
    return {window: {key: x[row] for key, x in arrays.items()} for row, window in windows}

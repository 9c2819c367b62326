"""Windows as batches of tensors, with their cached features."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from datamodules.examples import Example
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, channel_part, pad_batch
from zoo.features.windowed import Targets, WindowedPosts
from zoo.layers.embedding import WordEmbedding
from zoo.layers.feature_cache import FeatureCache

Batch = dict[str, Tensor]


class WindowBatches(WindowedPosts):
    """A list of window numbers gives a batch: inputs, cached features, targets and `window`."""

    def __init__(
        self, examples: Sequence[Example], featurizer: Featurizer, targets: Targets | None = None
    ) -> None:
        super().__init__(examples, featurizer, targets)
        self._caches: dict[str, FeatureCache] = {}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, indices: list[int]) -> Batch:
        arrays = pad_batch([self._with_cached(self.rows[index]) for index in indices])
        batch = {key: torch.from_numpy(array) for key, array in arrays.items()}
        return batch | {"window": torch.tensor(indices)}

    def use_cache(
        self, embeddings: Mapping[str, WordEmbedding], rank: int = 0, ranks: int = 1
    ) -> None:
        """Compute what is frozen now, and read it from disk from then on."""
        for name, embedding in embeddings.items():
            if embedding.cacheable:
                self._caches[name] = FeatureCache.of(embedding)
                rows = [channel_part(row, name) for row in self.rows]
                self._caches[name].fill(embedding, rows, rank, ranks)

    def _with_cached(self, row: Arrays) -> Arrays:
        for name, cache in self._caches.items():
            row = row | {f"{name}.{k}": x for k, x in cache.read(channel_part(row, name)).items()}
        return row


def by_window(batch: Batch, outputs: Batch) -> dict[int, Arrays]:
    """A batch's outputs [B, N], ready for `stitch`."""
    arrays = {key: x.numpy(force=True) for key, x in outputs.items()}
    windows = enumerate(batch["window"].tolist())
    return {window: {key: x[row] for key, x in arrays.items()} for row, window in windows}

"""Windows as batches of tensors, with their cached features."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from datamodules.examples import Example
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, channel_part, pad_batch
from zoo.features.windowed import Targets, WindowedPosts
from zoo.layers.embedding import WordEmbedding
from zoo.layers.feature_cache import KEY, FeatureCache

Batch = dict[str, Tensor]


class WindowBatches(WindowedPosts):
    """A list of window numbers gives a batch: inputs, targets and `window`.

    With `cached` embeddings, it also holds their frozen features if the cache has them all, and
    `with_frozen_features` adds them otherwise.
    """

    def __init__(
        self,
        examples: Sequence[Example],
        featurizer: Featurizer,
        targets: Targets | None = None,
        cached: Mapping[str, WordEmbedding] | None = None,
    ) -> None:
        super().__init__(examples, featurizer, targets)
        embeddings = (cached or {}).items()
        self._caches = {name: FeatureCache.of(x) for name, x in embeddings if x.cacheable}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, indices: list[int]) -> Batch:
        arrays = pad_batch([self._with_cached(self.rows[index]) for index in indices])
        batch = {key: torch.from_numpy(array) for key, array in arrays.items()}
        return batch | {"window": torch.tensor(indices)}

    def _with_cached(self, row: Arrays) -> Arrays:
        for name, cache in self._caches.items():
            found = cache.look_up(channel_part(row, name))
            row = row | {f"{name}.{key}": x for key, x in found.items()}
        return row


def with_frozen_features(batch: Batch, embeddings: Mapping[str, WordEmbedding]) -> Batch:
    """Compute and cache what a batch lacks. It runs beside the model, not in a loader's worker."""
    for name, embedding in embeddings.items():
        inputs = channel_part(batch, name)
        if KEY in inputs and not embedding.cacheable.keys() <= inputs.keys():
            features = FeatureCache.of(embedding).complete(embedding, inputs)
            batch = batch | {f"{name}.{key}": x for key, x in features.items()}
    return batch


def by_window(batch: Batch, outputs: Batch) -> dict[int, Arrays]:
    """A batch's outputs [B, N], ready for `stitch`."""
    arrays = {key: x.numpy(force=True) for key, x in outputs.items()}
    windows = enumerate(batch["window"].tolist())
    return {window: {key: x[row] for key, x in arrays.items()} for row, window in windows}

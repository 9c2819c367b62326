"""Windows as batches of tensors, with their cached features."""

from collections.abc import Mapping, Sequence

import torch
from torch import Tensor

from datamodules.examples import Example
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.feature_cache import KEY, FeatureCache
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer, channel_part, pad_batch
from zoo.features.windowed import Targets, WindowedPosts

Batch = dict[str, Tensor]


class WindowBatches(WindowedPosts):
    """A list of window numbers gives a batch: inputs, targets and `window`.

    A loader groups and orders the windows by their `lengths`.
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
        self.lengths = list(self.costs)
        if featurizer.by_sentence and not targets:
            # They go first, or a run of a few batches might hold only parts of posts.
            for number in self.rows_of_shortest_post():
                self.lengths[number] = 0
        embeddings = (cached or {}).items()
        if targets and not any(
            x.requires_grad for _, part in embeddings for x in part.parameters()
        ):
            # Frozen tokens are read once, so padded words are what each epoch pays for.
            self.lengths = [len(row["mask"]) for row in self.rows]
        self._caches = {name: FeatureCache.of(x) for name, x in embeddings if x.cacheable}

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, indices: list[int]) -> Batch:
        rows = [self.rows[index] for index in indices]
        arrays = pad_batch(rows)
        for name, cache in self._caches.items():
            found = cache.look_up([channel_part(row, name) for row in rows])
            arrays |= {f"{name}.{key}": x for key, x in found.items()}
        batch = {key: torch.from_numpy(array) for key, array in arrays.items()}
        return batch | {"window": torch.tensor(indices)}


def with_frozen_features(batch: Batch, embeddings: Mapping[str, WordEmbedding]) -> Batch:
    """Compute and cache what a batch lacks. It runs beside the model, not in a loader's worker."""
    for name, embedding in embeddings.items():
        inputs = channel_part(batch, name)
        if KEY in inputs and not embedding.cacheable.keys() <= inputs.keys():
            features = FeatureCache.of(embedding).complete(embedding, inputs)
            batch = batch | {f"{name}.{key}": x for key, x in features.items()}
    return batch


def as_arrays(outputs: Batch) -> Arrays:
    return {
        key: (x.float() if x.is_floating_point() else x).numpy(force=True)
        for key, x in outputs.items()
    }

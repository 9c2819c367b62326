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
_MOST_ROWS = 32  # a longer post is learned in parts, each with the labels of the whole


class WindowBatches(WindowedPosts):
    """A list of item numbers gives a batch: each row's inputs, targets, `window` and `item`.

    An item is a window, or where a model learns by sentences, all the windows of a post.
    A loader groups and orders the items by their `lengths`.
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
        sizes = self.costs
        embeddings = (cached or {}).items()
        if targets and not any(
            x.requires_grad for _, part in embeddings for x in part.parameters()
        ):
            # Frozen tokens are read once, so padded words are what each epoch pays for.
            sizes = [len(row["mask"]) for row in self.rows]
        self.items = [[number] for number in range(len(self.rows))]
        if targets and featurizer.for_training.by_sentence:
            self.items = [
                rows[start : start + _MOST_ROWS]
                for rows in self.rows_by_post()
                for start in range(0, len(rows), _MOST_ROWS)
            ]
        self.lengths = [max(sizes[number] for number in item) for item in self.items]
        self._caches = {name: FeatureCache.of(x) for name, x in embeddings if x.cacheable}

    def __len__(self) -> int:
        return len(self.items)

    def __getitem__(self, indices: list[int]) -> Batch:
        placed = [(place, x) for place, index in enumerate(indices) for x in self.items[index]]
        rows = [self.rows[number] for _, number in placed]
        arrays = pad_batch(rows)
        for name, cache in self._caches.items():
            found = cache.look_up([channel_part(row, name) for row in rows])
            arrays |= {f"{name}.{key}": x for key, x in found.items()}
        batch = {key: torch.from_numpy(array) for key, array in arrays.items()}
        item, window = torch.tensor(placed).T
        return batch | {"window": window, "item": item}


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

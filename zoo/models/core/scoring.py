"""How a model turns posts into scored and decoded posts."""

from collections.abc import Callable, Iterable, Sequence
from typing import overload

import numpy as np
import torch

from datamodules.batching import Posts
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.scored import ScoredPost
from zoo.decoding.step import Decoding
from zoo.features.channels import Arrays
from zoo.features.featurizer import Featurizer
from zoo.models.core.batches import Batch, WindowBatches, as_arrays, with_frozen_features
from zoo.models.core.stored import StoredModel


class ScoringModel(StoredModel):
    """Runs a model's `outputs` over the windows of posts, with or without a Trainer."""

    def outputs(self, batch: Batch) -> Batch:
        """Give any of `scores` and `tags` [B, N], `kinds` [B, N, K] and `labels` [B, L]."""
        raise NotImplementedError

    @property
    def featurizer(self) -> Featurizer:
        if not self.embeddings:
            raise InputError("this model is untrained; fit it, or pass --ckpt_path")
        return Featurizer({name: layer.channel for name, layer in self.embeddings.items()})

    @overload
    def forward(self, batch: Batch) -> Batch: ...
    @overload
    def forward(self, batch: Posts[Example]) -> Posts[ScoredPost]: ...
    def forward(self, batch: Batch | Posts[Example]) -> Batch | Posts[ScoredPost]:
        """Give the `outputs` for a batch of features, or decoded posts for one of whole posts."""
        if isinstance(batch, Posts):
            return Posts(self.decode(self.score(list(batch), cached=True)), batch.places)
        return self.outputs(with_frozen_features(batch, self.embeddings))

    def tag(self, texts: Iterable[str], cached: bool = False) -> list[ScoredPost]:
        """Score and decode texts without a Trainer."""
        examples = [Example(str(index), text) for index, text in enumerate(texts)]
        return self.decode(self.score(examples, cached))

    @torch.no_grad()
    def score(
        self,
        examples: Sequence[Example],
        cached: bool = False,
        outputs: Callable[[Batch], Batch] | None = None,
    ) -> list[ScoredPost]:
        """Score posts, by other `outputs` if given. `cached` keeps the frozen features on disk."""
        batches = WindowBatches(examples, self.featurizer, None, self.embeddings if cached else {})

        def run(windows: list[int]) -> Arrays:
            arrays = as_arrays((outputs or self.outputs)(self._on_device(batches[windows])))
            if any(np.isnan(x).any() for x in arrays.values()):
                raise InputError(
                    "the model gives scores that are not numbers; if it is in training, it has "
                    "diverged, so lower --model.learning_rate"
                )
            return self.scale.apply(arrays, self.task.schema.labels)

        modes = {module: module.training for module in self.modules()}
        self.eval()
        try:
            return batches.score(run, self.task.schema, on_cpu=self.device.type == "cpu")
        finally:
            for module, training in modes.items():
                module.training = training

    def _on_device(self, batch: Batch) -> Batch:
        batch = {key: x.to(self.device) for key, x in batch.items()}
        if self._trainer is not None:
            batch = self.trainer.precision_plugin.convert_input(batch)
        return with_frozen_features(batch, self.embeddings)

    @property
    def decoding(self) -> Decoding:
        return Decoding(self.decoder)

    def decode(self, posts: list[ScoredPost]) -> list[ScoredPost]:
        decoding = self.decoding
        return [decoding.apply(post, self.task) for post in posts]

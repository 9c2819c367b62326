"""Variants of the tagger that `best` is mostly made of, and of the transformer classifier."""

import random
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import torch
from lightning.pytorch import seed_everything
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits, normalize

from benchmarks.timing import EpochTimer, timed_trainer
from datamodules import ToxicDataModule
from datamodules.examples import Example
from datamodules.scored import ScoredPost
from datamodules.text.words import Word
from zoo.features.channels import Arrays
from zoo.layers.embedding import WordEmbedding
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_max, masked_mean
from zoo.models.core.base import ZooModel
from zoo.models.core.batches import Batch
from zoo.models.core.tagger import tagged_from_half
from zoo.models.toxic_roberta import ToxicRoBERTa
from zoo.models.transformer_classifier import TransformerClassifier


class OnASlice(ZooModel):
    """Learns from a fixed draw of the training posts."""

    posts: int

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        return random.Random(0).sample(list(examples), min(self.posts, len(examples)))


class Adversarial(OnASlice):
    """Also learns each post with its token vectors moved up the loss (Miyato et al. 2017)."""

    step = 0.5

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        (table,) = (x for name, x in self.named_modules() if name.endswith(".word_embeddings"))
        vectors: list[Tensor] = []

        def keep(_table: object, _ids: object, found: Tensor) -> None:
            vectors.append(found.requires_grad_())  # under adapters the table is frozen

        with table.register_forward_hook(keep):
            clean = super().losses(batch)["loss"]
        (slope,) = torch.autograd.grad(clean, vectors, retain_graph=True)
        shift = self.step * normalize(slope.flatten(1)).view_as(slope)
        with table.register_forward_hook(lambda _table, _ids, found: found + shift):
            return {"loss": clean + super().losses(batch)["loss"]}


class Tagger(OnASlice, ToxicRoBERTa):
    pass


class AdversarialTagger(Adversarial, Tagger):
    pass


class Classifier(OnASlice, TransformerClassifier):
    pass


class AdversarialClassifier(Adversarial, Classifier):
    pass


class WithAnySpanHead(Tagger):
    """A second head learns the share of the raters who marked anything in the post."""

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        super().build(embeddings)
        s = self.settings
        self.any_span = feed_forward(2 * embeddings["encoder"].width, s.hidden_size, 1, s.dropout)

    def targets(self, example: Example, words: Sequence[Word]) -> Arrays:
        marked = torch.full((len(words),), float(bool(example.spans)))
        return super().targets(example, words) | {"any_span": marked.numpy()}

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        words, post = self._logits(batch)
        post_loss = binary_cross_entropy_with_logits(post, batch["any_span"][:, :1])
        return {"loss": self.span_losses(words, batch)["loss"] + post_loss}

    def read_words(self, batch: Batch) -> Batch:
        """The best word gets the geometric mean of its score and the head's. The rest follow."""
        words, post = self._logits(batch)
        scores = self.read_logits(words, batch)["scores"] * batch["mask"]
        return tagged_from_half(scores * (post.sigmoid() / scores.amax(1, keepdim=True)).sqrt())

    def _logits(self, batch: Batch) -> tuple[Tensor, Tensor]:
        embed, head = self.network.children()
        states, mask = embed(batch), batch["mask"]
        post = torch.cat([masked_mean(states, mask), masked_max(states, mask)], dim=1)
        return head(states), self.any_span(post)


class Candidate(NamedTuple):
    model_class: type[OnASlice]
    settings: dict[str, Any]
    epochs: int = 1

    def validated(self, data: ToxicDataModule, posts: int) -> list[ScoredPost]:
        """The validation posts, as scored after training on that many posts."""
        seed_everything(0, verbose=False)
        model = self.model_class(**self.settings)
        model.posts = posts
        timed_trainer(EpochTimer(), max_epochs=self.epochs).fit(model, data)
        return model.predictions

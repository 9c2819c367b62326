"""The base of the models that score a post's labels and mark the words at fault."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from math import inf
from types import MappingProxyType

import torch
from torch import Tensor

from datamodules.attributes import TOXIC_ATTRIBUTES, TOXICITY
from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.scored import ScoredPost
from losses.tagging import balanced_weights, word_binary_cross_entropy
from zoo.decoding.decoders import ThresholdDecoder
from zoo.features.featurizer import Featurizer
from zoo.models.core.batches import Batch
from zoo.models.core.checkpoint import KEY, read_checkpoint
from zoo.models.core.classifier import label_probabilities, post_loss
from zoo.models.core.settings import Adjustable, Positive, Shaping, Share
from zoo.models.core.tagger import SpanTagger, kind_probabilities, tagged_from_half, with_kind_loss
from zoo.models.core.uneven_batches import run_in_parts
from zoo.tasks import stored_task


class ModerationModel(SpanTagger):
    """Its network gives logits for each word [B, N, 1 + K] and for the post [B, L].

    If `toxicity` is among the labels, it decides whether a post is flagged, and the words only
    decide where. So a flagged post always has a span, and no other post has one.

    Each label and word takes the highest score that it has in the whole post or in any sentence
    alone.

    Args:
        label_weight: The weight of the labels' loss, beside that of the words.
        sure_word: In a flagged post, a word with this chance of being marked is in a span.
        near_best: So is a word that has this share of the best word's chance.
        longest_whole: Read a post of more words only by its sentences, and learn every post's
            labels through its highest score. Null scores each post whole too, and learns it whole.
        any_language: Leave the spelling of words alone, and cut up scripts that have no spaces.
    """

    gold = Gold.SPANS | Gold.LABELS
    schema_heads = MappingProxyType({"kinds": "network.word_head", "labels": "network.post_head"})

    class Settings(SpanTagger.Settings):
        label_weight: Positive[float] = 1.0
        sure_word: Adjustable[Positive[Share[float]]] = 0.5
        near_best: Adjustable[Positive[Share[float]]] = 0.8
        longest_whole: Positive[int | None] = None
        any_language: Shaping[bool] = False

    settings: Settings

    @property
    def featurizer(self) -> Featurizer:
        """Classes are judged on the whole post: one cannot rise unless another falls."""
        return replace(
            super().featurizer,
            plain_reading=True,
            by_sentence=not self.task.schema.exclusive,
            any_language=self.settings.any_language,
            longest_whole=self.settings.longest_whole,
        )

    def schema_of(self, train: Sequence[Example]) -> Schema:
        """A run that starts from trained weights keeps their attributes and kinds."""
        own = Schema.of(train)
        if self.init_from is not None and not own.exclusive:
            trained = stored_task(read_checkpoint(self.init_from)[KEY]).schema
            if TOXICITY in trained.labels and not trained.exclusive:
                kinds = sorted({*trained.kinds, *own.kinds}) if self.settings.kinds else ()
                return Schema(tuple(kinds), tuple(sorted({*trained.labels, *own.labels})))
        if not any(e.labels for e in train) or all(e.spans is None for e in train):
            raise InputError(
                f"zoo.{type(self).__name__} needs some posts with spans and some with labels; "
                "list more corpora in --data.mixture, or choose a tagger or a classifier"
            )
        return super().schema_of(train)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        word_logits, post_logits = self._training_logits(batch)
        logits, kinds = self.split_kinds(word_logits)
        weights = batch["known"] * balanced_weights(batch["toxic"] > 0.5)
        spans = word_binary_cross_entropy(logits[:, :, 0], batch["toxic"], weights)
        labels = post_loss(*by_post(post_logits, batch), self.task.schema)
        total = spans + self.settings.label_weight * labels
        return with_kind_loss({"loss": total, "spans": spans, "labels": labels}, kinds, batch)

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        return tagged_from_half(logits[:, :, 0].float().sigmoid())

    def outputs(self, batch: Batch) -> Batch:
        word_logits, post_logits = self.network(batch)
        names, s = self.task.schema.labels, self.settings
        logits, kinds = self.split_kinds(word_logits)
        read = self.read_logits(logits, batch) | kind_probabilities(kinds)
        read |= label_probabilities(post_logits, self.task.schema)
        if not self._flags_by_toxicity:
            return read
        labels = read["labels"]
        toxic_columns = [index for index, name in enumerate(names) if name in TOXIC_ATTRIBUTES]
        toxicity = labels[:, toxic_columns].amax(1, keepdim=True)
        is_toxicity = torch.tensor([name == TOXICITY for name in names], device=labels.device)
        blame = share_of_blame(read["scores"] * batch["mask"], s.sure_word, s.near_best)
        return read | {
            "scores": toxicity * blame * batch["mask"],
            "labels": torch.where(is_toxicity, toxicity, labels),
        }

    def choose_decoder(self, posts: Sequence[ScoredPost]) -> None:
        """Toxicity is a share of raters, so one half needs no tuning, wherever a scale puts it."""
        if self._flags_by_toxicity:
            self.decoder = ThresholdDecoder(round(float(self.scale.of(TOXICITY, 0.5)), 4))
        else:
            super().choose_decoder(posts)

    def _training_logits(self, batch: Batch) -> tuple[Tensor, Tensor]:
        network: Callable[[Batch], tuple[Tensor, Tensor]] = self.network
        if self.settings.longest_whole is None:
            return network(batch)
        scoring_cost = max(x.channel.cpu_limits.run_cost for x in self.embeddings.values())
        return run_in_parts(network, batch, 2 * scoring_cost if batch["mask"].is_cpu else inf)

    @property
    def _flags_by_toxicity(self) -> bool:
        return TOXICITY in self.task.schema.labels and not self.task.schema.exclusive


def by_post(logits: Tensor, batch: Batch) -> tuple[Tensor, Batch]:
    """From the logits of a batch's rows [B, L], each post's highest, and the posts' labels."""
    is_own = batch["item"].unique()[:, None] == batch["item"]
    highest = logits[None].masked_fill(~is_own[:, :, None], -torch.inf).amax(1)
    first = is_own.long().argmax(1)
    return highest, {key: batch[key][first] for key in ("label_values", "labels_known")}


def share_of_blame(chances: Tensor, sure_word: float, near_best: float) -> Tensor:
    """From each word's chance of being marked [B, N], a factor from 0 to 1.

    It is 1 for a word that reaches `sure_word`, or the share `near_best` of the post's best word.
    """
    chances = chances + 1e-12  # so that even a post of zeros has a best word
    bar = (near_best * chances.amax(1, keepdim=True)).clamp(max=sure_word)
    return (chances / bar).clamp(max=1) ** 2

"""IITK (Bansal et al. 2021): self-training on hard labels, with the self-adjusting dice loss."""

from collections.abc import Mapping, Sequence
from functools import cached_property

from torch import Tensor, nn

from datamodules.corpora.auxiliary import Unlabelled
from datamodules.errors import InputError
from datamodules.examples import Example, gold_spans
from datamodules.text.spans import to_offsets
from datamodules.text.words import Tag
from losses.dice import self_adjusting_dice
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.models.core.batches import Batch
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.settings import NotNegative, Positive, Share
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.tagger import SpanTagger, tagged_from_half


class IITK(FineTunesEncoder, SpanTagger):
    """A transformer tagger that labels a further share of the unlabelled text in each round.

    Args:
        unlabelled: A table, a text file with a post a line, or one of toxic_spans_raters,
            civil_comments, jigsaw_sentences and sample. By default toxic_spans_raters, or sample
            when training on the sample.
        min_toxicity: Rows of a table with a toxicity (or target) column below this are not used.
        max_unlabelled: How many texts to sample. Null is all.
        gold_epochs: Epochs on gold posts alone, before the first round.
        rounds: Rounds of self-training, an epoch each. 0 is none.
        dice_alpha: How far the loss discounts words that are already right.
        dice_gamma: The loss's smoothing.
        dropout: Before the last layer.
    """

    default_batch_size = 16
    default_epochs = 6
    default_patience = 6

    class Settings(FineTunesEncoder.Settings, SpanTagger.Settings):
        backbone = "FacebookAI/roberta-base"
        unlabelled: str | None = None
        min_toxicity: Share[float] = 0.5
        max_unlabelled: Positive[int | None] = 40_000
        gold_epochs: Positive[int] = 2
        rounds: NotNegative[int] = 4
        dice_alpha: NotNegative[float] = 0.8
        dice_gamma: NotNegative[float] = 1.0
        dropout: Share[float] = 0.1
        learning_rate = 2e-5
        warmup = None

        def check(self) -> None:
            super().check()
            if self.warmup is not None:
                raise InputError("IITK's steps grow with each round, so it takes no warmup")

    settings: Settings

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        embed, dropout = Stack(embeddings), nn.Dropout(self.settings.dropout)
        self.network = nn.Sequential(embed, dropout, nn.Linear(embed.width, 2 + self.kind_count))

    def setup(self, stage: str) -> None:
        super().setup(stage)
        if stage == "fit" and self.settings.rounds:
            self.trainer.reload_dataloaders_every_n_epochs = 1  # type: ignore[attr-defined]
            self.extra_data["model-labelled"] = self._unlabelled.describe()

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        s = self.settings
        reached = min(s.rounds, self.current_epoch + 1 - s.gold_epochs)
        if reached < 1:
            return examples
        texts = self._unlabelled.texts
        posts = self.tag(texts[: len(texts) * reached // s.rounds], cached=True)
        return [
            *examples,
            *(Example("", p.example.text, gold_spans(to_offsets(p.native_spans))) for p in posts),
        ]

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        s, toxic = self.settings, (batch["tags"] != Tag.OUTSIDE).long()
        return {
            "loss": self_adjusting_dice(logits, toxic, batch["mask"], s.dice_alpha, s.dice_gamma)
        }

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        return tagged_from_half(logits.float().softmax(2)[:, :, 1])

    @cached_property
    def _unlabelled(self) -> Unlabelled:
        s = self.settings
        return self.splits.unlabelled(
            s.unlabelled, s.min_toxicity, posts_in_reach(self, s.max_unlabelled)
        )

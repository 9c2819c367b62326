"""IITK (Bansal et al. 2021): self-training on hard labels, with the self-adjusting dice loss."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

from torch import Tensor, nn
from torch.optim import Optimizer

from datamodules.corpora.unlabelled import Unlabelled
from datamodules.examples import Example, gold_spans
from datamodules.splits import Splits
from datamodules.text.spans import to_offsets
from datamodules.text.words import Tag
from losses.dice import self_adjusting_dice
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.models.core.backbones import load_encoder
from zoo.models.core.batches import Batch
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.settings import require_positive, require_share, require_weight
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.tagger import SpanTagger, tagged_from_half


class IITK(FineTunesEncoder, SpanTagger):
    """A transformer tagger that labels a further share of the unlabelled text in each round.

    Args:
        backbone: The encoder: a hub name, name@revision, a folder, or a trained model.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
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
        learning_rate: AdamW's.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a quarter of a step.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
    """

    default_batch_size = 16
    default_epochs = 6
    default_patience = 6

    def __init__(
        self,
        backbone: str = "FacebookAI/roberta-base",
        frozen_layers: int = 0,
        unlabelled: str | None = None,
        min_toxicity: float = 0.5,
        max_unlabelled: int | None = 40_000,
        gold_epochs: int = 2,
        rounds: int = 4,
        dice_alpha: float = 0.8,
        dice_gamma: float = 1.0,
        dropout: float = 0.1,
        learning_rate: float = 2e-5,
        encoder_dropout: bool = True,
        *args: Any,
        adapter_rank: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(*args, **kwargs)
        self.save_hyperparameters()
        require_positive(
            adapter_rank=adapter_rank,
            max_unlabelled=max_unlabelled,
            gold_epochs=gold_epochs,
            learning_rate=learning_rate,
        )
        require_weight(rounds=rounds, dice_alpha=dice_alpha, dice_gamma=dice_gamma)
        require_share(min_toxicity=min_toxicity, dropout=dropout)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"encoder": load_encoder(self.settings, "mean")}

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

    def default_scheduler(self, optimizer: Optimizer) -> None:
        """The rate is constant, because the number of steps grows with each round."""

    @cached_property
    def _unlabelled(self) -> Unlabelled:
        s = self.settings
        return self.splits.unlabelled(
            s.unlabelled, s.min_toxicity, posts_in_reach(self, s.max_unlabelled)
        )

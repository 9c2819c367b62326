"""S-NLP's self-training: a student learns from gold posts and from a teacher's soft labels."""

import logging
from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Example
from losses.tagging import confident
from zoo.distillation.teacher import Teacher
from zoo.models.core.checkpoint import read_checkpoint
from zoo.models.core.settings import require_positive, require_share
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.toxic_roberta import TOXIC_ROBERTA, ToxicRoBERTa

log = logging.getLogger(__name__)


class SelfTrainingStudent(ToxicRoBERTa):
    """The teacher's architecture with a wider head and more dropout, trained from the backbone.

    Args:
        teacher: A trained tagger: its name, checkpoint, run folder or bundle, or an ensemble's run.
        unlabelled: Civil Comments' CSV, another table, a text file with a post a line, or one of
            toxic_spans_raters, civil_comments, jigsaw_sentences and sample. By default
            toxic_spans_raters, or sample when training on the sample.
        min_toxicity: Rows of a table with a toxicity (or target) column below this are not used.
        max_unlabelled: How many texts to sample. Null is all.
        confidence_threshold: A word that the teacher is less sure of gives no gradient.
        backbone: The encoder. By default the teacher's.
        layers: Its layers that the head reads, side by side. -1 is the last, as in the paper.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
        hidden_size: The width of the head.
        dropout: In the head.
        label_smoothing: The share of each gold label that is spread over both classes.
        balanced_loss: Weigh toxic words less in posts that have many.
        learning_rate: AdamW's.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a quarter of a step.
        warmup: The share of steps over which the rate rises, before it falls linearly to 0. Null
            keeps the rate constant.
        post_process: Trim punctuation from spans, and drop those that are an identity term.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
    """

    def __init__(
        self,
        teacher: str | None = None,
        unlabelled: str | None = None,
        min_toxicity: float = 0.5,
        max_unlabelled: int | None = 30_000,
        confidence_threshold: float = 0.7,
        backbone: str | None = None,
        layers: list[int] = [-1],  # noqa: B006
        frozen_layers: int = 0,
        hidden_size: int = 160,
        dropout: float = 0.4,
        label_smoothing: float = 0.15,
        balanced_loss: bool = True,
        learning_rate: float = 1e-5,
        encoder_dropout: bool = True,
        warmup: float | None = None,
        post_process: bool = True,
        *args: Any,
        adapter_rank: int | None = None,
        **kwargs: Any,
    ) -> None:
        super().__init__(
            backbone or TOXIC_ROBERTA,
            layers,
            frozen_layers,
            hidden_size,
            dropout,
            label_smoothing,
            balanced_loss,
            learning_rate,
            encoder_dropout,
            warmup,
            post_process,
            *args,
            adapter_rank=adapter_rank,
            **kwargs,
        )
        self.save_hyperparameters()
        require_positive(max_unlabelled=max_unlabelled)
        require_share(min_toxicity=min_toxicity, confidence_threshold=confidence_threshold)

    @property
    def backbone(self) -> str:
        if self.settings.backbone or (first := self._teacher.files[0]).suffix != ".ckpt":
            return str(self.settings.backbone or TOXIC_ROBERTA)
        return str(read_checkpoint(first)["hyper_parameters"].get("backbone") or TOXIC_ROBERTA)

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        if self.settings.teacher is None and "init_from" in self.extra_data:
            return examples  # a trained student goes on from gold alone
        s, limit = self.settings, posts_in_reach(self, self.settings.max_unlabelled)
        unlabelled = self.splits.unlabelled(s.unlabelled, s.min_toxicity, limit)
        bfloat16 = self.trainer.precision == "bf16-mixed"
        scores = self._teacher.scores(unlabelled.texts, self.device, bfloat16)
        _, sure = self._soft_labels(torch.from_numpy(np.concatenate(scores)))
        masked = int((~sure).sum())
        log.info("The teacher is unsure of %d of %d words; they are masked", masked, len(sure))
        self.extra_data["model-labelled"] = unlabelled.describe() | {
            "teacher_sha256": self._teacher.sha256,
            "words": len(sure),
            "masked_words": masked,
        }
        pairs = zip(unlabelled.texts, scores, strict=True)
        return [*examples, *(Example("", text, soft_scores=taught) for text, taught in pairs)]

    def word_labels(self, example: Example, toxic: Tensor) -> tuple[Tensor, Tensor]:
        if example.soft_scores is None:
            return super().word_labels(example, toxic)
        return self._soft_labels(toxic)

    def _soft_labels(self, toxic: Tensor) -> tuple[Tensor, Tensor]:
        labels = torch.stack([1 - toxic, toxic], dim=1)
        return labels, confident(labels, self.settings.confidence_threshold)

    @property
    def _teacher(self) -> Teacher:
        if self.settings.teacher is None:
            raise InputError(
                "the student needs a teacher: fit zoo.ToxicRoBERTa first, "
                "then pass its checkpoint with --model.teacher"
            )
        return Teacher(self.settings.teacher)

"""S-NLP's self-training: a student learns from gold posts and from a teacher's soft labels."""

import logging
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor

from datamodules.errors import InputError
from datamodules.examples import Example
from losses.tagging import confident
from zoo.distillation.students import Distillation
from zoo.distillation.teacher import Teacher
from zoo.models.core.checkpoint import read_checkpoint
from zoo.models.core.settings import NotInherited, Positive, Shaping, Share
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
    """

    class Settings(ToxicRoBERTa.Settings):
        teacher: NotInherited[str | None] = None
        unlabelled: str | None = None
        min_toxicity: Share[float] = 0.5
        max_unlabelled: Positive[int | None] = 30_000
        confidence_threshold: Share[float] = 0.7
        backbone: Shaping[str | None] = None  # type: ignore[assignment]
        hidden_size = 160
        dropout = 0.4
        post_process = True

    settings: Settings

    @property
    def backbone(self) -> str:
        if self.settings.backbone or (first := Teacher(self._teacher).files[0]).suffix != ".ckpt":
            return str(self.settings.backbone or TOXIC_ROBERTA)
        return str(read_checkpoint(first)["hyper_parameters"].get("backbone") or TOXIC_ROBERTA)

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        if self.settings.teacher is None and "init_from" in self.extra_data:
            return examples  # a trained student goes on from gold alone
        s, limit = self.settings, posts_in_reach(self, self.settings.max_unlabelled)
        unlabelled = self.splits.unlabelled(s.unlabelled, s.min_toxicity, limit)
        taught = Distillation(self, self._teacher).label(unlabelled.texts)
        scores = [post.soft_scores for post in taught if post.soft_scores is not None]
        _, sure = self._soft_labels(torch.from_numpy(np.concatenate(scores)))
        masked = int((~sure).sum())
        log.info("The teacher is unsure of %d of %d words; they are masked", masked, len(sure))
        self.extra_data["model-labelled"] = unlabelled.describe() | {
            "teacher_sha256": Teacher(self._teacher).sha256,
            "words": len(sure),
            "masked_words": masked,
        }
        return [*examples, *taught]

    def word_labels(self, example: Example, toxic: Tensor) -> tuple[Tensor, Tensor]:
        if example.soft_scores is None:
            return super().word_labels(example, toxic)
        return self._soft_labels(toxic)

    def _soft_labels(self, toxic: Tensor) -> tuple[Tensor, Tensor]:
        labels = torch.stack([1 - toxic, toxic], dim=1)
        return labels, confident(labels, self.settings.confidence_threshold)

    @property
    def _teacher(self) -> str:
        if self.settings.teacher is None:
            raise InputError(
                "the student needs a teacher: fit zoo.ToxicRoBERTa first, "
                "then pass its checkpoint with --model.teacher"
            )
        return self.settings.teacher

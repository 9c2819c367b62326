"""A small tagger that reads characters and is trained from scratch."""

import logging
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.optim import Optimizer

from datamodules.corpora.templates import generate_tagged_posts
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.scored import ScoredPost
from datamodules.splits import Splits
from datamodules.text.words import Tag, split_words
from ensembles.calibration import Calibration
from losses.tagging import balanced_weights, word_binary_cross_entropy
from zoo.distillation.noisy_copies import TOXIC, NoisyCopies
from zoo.distillation.students import Distillation
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.ngrams import NGramVectors
from zoo.embeddings.stack import Stack
from zoo.features.ngrams import CharacterNGrams
from zoo.models.core.batches import Batch
from zoo.models.core.fine_tuning import warm_up_and_decay
from zoo.models.core.settings import NotInherited, NotNegative, Share, Size
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.tagger import SpanTagger

log = logging.getLogger(__name__)

_HELD_OUT = 10  # every tenth civil text calibrates, and does not train


class CharCNNNetwork(nn.Module):
    """x = the sum of a word's n-gram vectors;  h = ReLU(conv x);  h' = h + ReLU(conv h).

    A word's logits [B, N, 1 + kinds] are linear in h', which sees `reach` words to either side.
    """

    reach = 3

    def __init__(self, embed: Stack, hidden_size: int, dropout: float, kinds: int) -> None:
        super().__init__()
        self.embed, self.dropout = embed, nn.Dropout(dropout)
        self.near = nn.Conv1d(embed.width, hidden_size, 3, padding=1)
        self.far = nn.Conv1d(hidden_size, hidden_size, 3, padding=2, dilation=2)
        self.output = nn.Conv1d(hidden_size, 1 + kinds, 1)
        nn.init.constant_(self.output.bias, -3)  # type: ignore[arg-type]

    def forward(self, batch: Batch) -> Tensor:
        x = self.dropout(self.embed(batch)).transpose(1, 2)
        h = self.near(x).relu() * batch["mask"][:, None]
        logits: Tensor = self.output(h + self.far(h).relu())
        return logits.transpose(1, 2).float()


class CharCNN(SpanTagger):
    """Character n-grams under two convolutions, with scores calibrated for whole posts.

    Args:
        teacher: Any trained tagger or ensemble, to label the training posts.
        teacher_weight: Its share of each label. Gold has the rest.
        civil: Text in which nothing is toxic: dynasent, a table, or a file with a post a line.
        generated: How many posts to add from the packaged templates.
        copies: How many times to add every text again, with misspelt, rare and invented words.
        rare_words: How many dictionary words the teacher labels for those copies.
        grams: How many n-grams to know, at most.
        width: The size of an n-gram's vector.
        hidden_size: The width of the convolutions.
        dropout: Of n-grams, and of the words' features.
        balanced_loss: Weigh toxic words less in posts that have many.
        min_threshold: The least that the tuned decoder may take. Validation posts that are all
            toxic cannot show what a low one costs on civil text.
        learning_rate: AdamW's, at its peak.
        weight_decay: AdamW's.
    """

    default_batch_size = 64
    default_epochs = 4

    class Settings(SpanTagger.Settings):
        teacher: NotInherited[str | None] = None
        teacher_weight: Share[float] = 0.5
        civil: str | None = None
        generated: NotNegative[int] = 0
        copies: NotNegative[int] = 1
        rare_words: NotInherited[NotNegative[int]] = 0
        grams: Size = 48_000
        width: Size = 32
        hidden_size: Size = 64
        dropout: Share[float] = 0.15
        balanced_loss: bool = True
        min_threshold: Share[float] = 0.0
        learning_rate = 3e-3
        weight_decay: NotNegative[float] = 0.05

        def check(self) -> None:
            super().check()
            if self.rare_words and self.teacher is None:
                raise InputError("rare_words need a --model.teacher to label them")

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s, posts = self.settings, [*data["train"], *self._added_posts]
        words = [word.text for post in posts for word in split_words(post.text)]
        words += self._distillation.dictionary_words(s.rare_words)
        spelling = CharacterNGrams.learn(words, s.grams, CharCNNNetwork.reach, data.folding)
        return {"letters": NGramVectors.of(spelling, s.width, s.dropout)}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = CharCNNNetwork(Stack(embeddings), s.hidden_size, s.dropout, self.kind_count)
        self.calibration: Tensor
        self.register_buffer("calibration", torch.tensor([1.0, 0.0]))

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        reach = posts_in_reach(self, None)
        known = list(filter(self.task.is_known, examples))[:reach]
        taught = self._distillation.blend(known, self.settings.teacher_weight)
        posts = taught + self._distillation.score_by_gold(self._added_posts[:reach])
        labelled = [(x.text, x.soft_scores) for x in posts if x.soft_scores is not None]
        copies = NoisyCopies(labelled, self._rare_words(reach)).copies(self.settings.copies)
        return [*posts, *(Example("", text, soft_scores=scores) for text, scores in copies)]

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        toxic, weights = batch["toxic"], batch["mask"].float()
        if self.settings.balanced_loss:
            weights = weights * balanced_weights(toxic > 0.5)
        return {"loss": word_binary_cross_entropy(logits[:, :, 0], toxic, weights)}

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        scores = (self.calibration[0] * logits[:, :, 0] + self.calibration[1]).sigmoid()
        return {"scores": scores, "tags": (logits[:, :, 0] > 0) * Tag.INSIDE}

    def on_validation_epoch_start(self) -> None:
        """Make a post's best score the chance that the post has a toxic span."""
        if self.trainer.state.fn != "fit" or self.trainer.sanity_checking:
            return
        known = filter(self.task.is_known, self.splits.decoder_validation)
        posts = [*(x for x in known if x.chooses_decoder), *self._civil_posts[::_HELD_OUT]]
        toxic = [bool(post.spans) for post in posts]
        raw = self.score(posts, outputs=lambda x: {"scores": self.network(x)[:, :, 0].sigmoid()})
        best = [post.score for post in raw]
        fit = Calibration.fit(best, toxic) if len(set(toxic)) == 2 else None
        if fit is None or fit.slope <= 0:
            log.info("Scores stay uncalibrated: they tell no toxic posts from others in validation")
            fit = Calibration()
        self.calibration.copy_(torch.tensor([fit.slope, fit.intercept]))

    def choose_decoder(self, posts: Sequence[ScoredPost]) -> None:
        super().choose_decoder(posts)
        threshold = max(self.decoder.threshold, self.settings.min_threshold)
        self.decoder = replace(self.decoder, threshold=threshold)

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> Optimizer:
        s = self.settings
        return torch.optim.AdamW(
            parameters, s.learning_rate, weight_decay=s.weight_decay, fused=self.may_fuse
        )

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any]:
        return warm_up_and_decay(optimizer, self.trainer, 0.06)

    @property
    def _distillation(self) -> Distillation:
        return Distillation(self, self.settings.teacher)

    def _rare_words(self, limit: int | None) -> dict[str, float]:
        """The teacher expects a culprit in every post, so each list of words ends with one."""
        if not (words := self._distillation.dictionary_words(self.settings.rare_words)[:limit]):
            return {}
        lists = [words[start : start + 12] for start in range(0, len(words), 12)]
        texts = [" ".join([*listed, "fools"]) for listed in lists]
        scores = (post.soft_scores for post in self._distillation.label(texts))
        listed = np.concatenate([x[:-1] for x in scores if x is not None])
        return dict(zip(words, (listed * (listed >= TOXIC / 2)).tolist(), strict=True))

    @cached_property
    def _civil_posts(self) -> list[Example]:
        if self.settings.civil is None:
            return []
        civil = self.splits.civil(self.settings.civil)
        self.extra_data["civil"] = civil.describe()
        return [Example("", text, ()) for text in civil.texts]

    @cached_property
    def _added_posts(self) -> list[Example]:
        posts = [post for index, post in enumerate(self._civil_posts) if index % _HELD_OUT]
        if self.settings.generated:
            made = generate_tagged_posts(self.settings.generated)
            posts += self._distillation.keep_generated(made)
        return posts

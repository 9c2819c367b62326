"""A small moderation model that learns from a large one. The built-in model is one."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

from datamodules.corpora.generated import dictionary_words
from datamodules.errors import InputError
from datamodules.examples import Example, Schema
from datamodules.splits import Splits
from datamodules.text.reading import read_words
from datamodules.text.remixes import single_sentences, with_words_swapped
from zoo.features.spelling import Spelling
from zoo.layers.embedding import Inputs, WordEmbedding
from zoo.layers.heads import feed_forward
from zoo.layers.ngrams import NGramVectors
from zoo.layers.pooling import masked_mean
from zoo.layers.stack import Stack
from zoo.models.core.fine_tuning import warm_up_and_decay
from zoo.models.core.moderation import ModerationModel
from zoo.models.core.settings import require_positive, require_share, require_weight
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.teacher import Teacher


class StudentNetwork(nn.Module):
    """x = the sum of a word's n-gram vectors;  h = ReLU(conv x);  h' = h + ReLU(conv h).

    A word's logits are linear in h', and the post's come from the maximum and the mean of h'.
    """

    def __init__(self, embed: Stack, hidden_size: int, dropout: float, schema: Schema) -> None:
        super().__init__()
        self.embed, self.dropout = embed, nn.Dropout(dropout)
        self.near = nn.Linear(3 * embed.width, hidden_size)
        self.far = nn.Linear(3 * hidden_size, hidden_size)
        self.word_head = nn.Linear(hidden_size, 1 + len(schema.kinds))
        self.post_head = feed_forward(2 * hidden_size, 2 * hidden_size, len(schema.labels))
        nn.init.constant_(self.word_head.bias, -3)

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        mask = inputs["mask"]
        x = self.dropout(self.embed(inputs))
        h = self.near(_with_neighbours(x, 1)).relu() * mask[:, :, None]
        h = (h + self.far(_with_neighbours(h, 2)).relu()) * mask[:, :, None]
        post = torch.cat([h.amax(1), masked_mean(h, mask)], dim=1)
        return self.word_head(h), self.post_head(post)


def _with_neighbours(states: Tensor, distance: int) -> Tensor:
    """[B, N, 3D]. A linear layer over these is a convolution, and quicker on short posts."""
    padded = nn.functional.pad(states, (0, 0, distance, distance))
    return torch.cat([padded[:, : -2 * distance], states, padded[:, 2 * distance :]], dim=2)


class ModeratorStudent(ModerationModel):
    """Character n-grams under two convolutions, trained from scratch on a teacher's scores.

    Args:
        teacher: A trained `zoo.Moderator`, to label the training posts. Null learns from gold.
        teacher_weight: Its share of each target for which there is gold.
        sentences: How many single sentences of the longer posts the teacher also labels.
        rare_words: How many dictionary words it also labels, each inside a short post.
        grams: How many n-grams to know, at most.
        width: The size of an n-gram's vector.
        hidden_size: The width of the convolutions.
        dropout: Of n-grams, and of the words' features.
        label_weight: The weight of the labels' loss, beside that of the words.
        learning_rate: AdamW's, at its peak.
        weight_decay: AdamW's.
        sure_word: In a flagged post, a word with this chance of being marked is in a span.
        near_best: So is a word that has this share of the best word's chance.
    """

    default_batch_size = 128
    default_epochs = 4

    def __init__(
        self,
        teacher: str | None = None,
        teacher_weight: float = 0.6,
        sentences: int = 0,
        rare_words: int = 0,
        grams: int = 56_000,
        width: int = 32,
        hidden_size: int = 64,
        dropout: float = 0.1,
        label_weight: float = 4.0,
        learning_rate: float = 4e-3,
        weight_decay: float = 0.05,
        sure_word: float = 0.5,
        near_best: float = 0.8,
        **kwargs: Any,
    ) -> None:
        super().__init__(**kwargs)
        self.save_hyperparameters()
        require_positive(grams=grams, width=width, hidden_size=hidden_size)
        require_positive(label_weight=label_weight, learning_rate=learning_rate)
        require_positive(sure_word=sure_word, near_best=near_best)
        require_share(sure_word=sure_word, near_best=near_best)
        require_share(teacher_weight=teacher_weight, dropout=dropout)
        require_weight(sentences=sentences, rare_words=rare_words, weight_decay=weight_decay)
        if (sentences or rare_words) and teacher is None:
            raise InputError("sentences and rare_words need a --model.teacher to label them")

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s, texts = self.settings, [post.text for post in data["train"]] + self._remixes
        words = (word.text for text in texts for word in read_words(text))
        spelling = Spelling.learn(words, s.grams, None, data.folding, undo_look_alikes=False)
        return {"letters": NGramVectors.of(spelling, s.width, s.dropout)}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = StudentNetwork(Stack(embeddings), s.hidden_size, s.dropout, self.task.schema)

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        if self.settings.teacher is None:
            return examples
        reach, teacher = posts_in_reach(self, None), Teacher(self.settings.teacher)
        self.extra_data["model-labelled"] = {"source": "a teacher", "sha256": teacher.sha256}
        posts, remixes = examples[:reach], self._remixes[:reach]
        taught = teacher.annotate([post.text for post in posts], self.task.schema, self.device)
        mixed = list(map(self._with_gold, taught, posts))
        return mixed + teacher.annotate(remixes, self.task.schema, self.device)

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> Optimizer:
        s = self.settings
        return AdamW(parameters, s.learning_rate, weight_decay=s.weight_decay, fused=self.may_fuse)

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any]:
        return warm_up_and_decay(optimizer, self.trainer, 0.04)

    def _with_gold(self, taught: Example, post: Example) -> Example:
        """The teacher's labels and word scores, moved towards whatever gold the post has."""
        pull = 1 - self.settings.teacher_weight
        labels = {x: y + pull * (post.labels.get(x, y) - y) for x, y in taught.labels.items()}
        scores = taught.soft_scores
        if post.spans is not None and scores is not None and len(scores):
            gold = self.raters_targets(post, self.featurizer.words(post.text))["toxic"]
            scores = scores + pull * (gold - scores)
        return replace(taught, labels=labels, soft_scores=scores)

    @cached_property
    def _remixes(self) -> list[str]:
        s, texts = self.settings, [post.text for post in self.splits["train"]]
        made = single_sentences(texts, s.sentences) if s.sentences else []
        if s.rare_words:
            self.extra_data["dictionary"] = {
                "source": "SymSpell's dictionary",
                "words": s.rare_words,
            }
            made += with_words_swapped(texts, dictionary_words(s.rare_words), s.rare_words)
        return [text for text in made if not self.splits.leak_filter.leaks(text)]

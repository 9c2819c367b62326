"""A small moderation model that learns from a large one. The built-in model is one."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import Any

from torch import Tensor, nn
from torch.optim import AdamW, Optimizer

from datamodules.attributes import ATTRIBUTES, TOXICITY
from datamodules.corpora.templates import generate_moderation_posts
from datamodules.errors import InputError
from datamodules.examples import Example, Schema
from datamodules.splits import Splits
from zoo.distillation.derived_texts import single_sentences, with_fitting_swaps, with_words_swapped
from zoo.distillation.joined_posts import among_civil_posts
from zoo.distillation.students import Distillation
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.ngrams import NGramVectors
from zoo.embeddings.stack import Stack
from zoo.features.ngrams import CharacterNGrams
from zoo.layers.heads import feed_forward
from zoo.layers.pooling import masked_max
from zoo.layers.recurrent import BiLSTM
from zoo.models.core.fine_tuning import warm_up_and_decay
from zoo.models.core.moderation import ModerationModel
from zoo.models.core.settings import NotInherited, NotNegative, Positive, Share, Size
from zoo.models.core.short_runs import posts_in_reach
from zoo.text.disguises import locate_plain_words


class StudentNetwork(nn.Module):
    """x = the sum of a word's n-gram vectors;  h = BiLSTM(x).

    A word's logits are linear in h. The post's come from the maximum of h, which civil words
    cannot dilute as they would a mean.
    """

    def __init__(self, embed: Stack, hidden_size: int, dropout: float, schema: Schema) -> None:
        super().__init__()
        self.embed, self.dropout = embed, nn.Dropout(dropout)
        self.lstm = BiLSTM(embed.width, hidden_size)
        self.word_head = nn.Linear(self.lstm.width, 1 + len(schema.kinds))
        self.post_head = feed_forward(self.lstm.width, 2 * self.lstm.width, len(schema.labels))
        nn.init.constant_(self.word_head.bias, -3)

    def forward(self, inputs: Inputs) -> tuple[Tensor, Tensor]:
        h = self.lstm(self.dropout(self.embed(inputs)), inputs["mask"])
        return self.word_head(h), self.post_head(masked_max(h, inputs["mask"]))


class ModeratorStudent(ModerationModel):
    """Character n-grams under a BiLSTM, trained from scratch on a teacher's scores.

    Args:
        teacher: A trained `zoo.Moderator`, to label the training posts. Null learns from gold.
        teacher_weight: Its share of each label for which there is gold.
        teacher_word_weight: The same for the words of a post that has gold spans.
        sentences: How many single sentences of the longer posts the teacher also labels.
        swaps: How many short posts it also labels with one word swapped for another that fits.
        rare_words: How many dictionary words it also labels, each inside a short post.
        generated: How many posts to add from the packaged templates, with their own labels.
        joins: How many short threats, hateful or harmless posts to repeat among civil ones.
        rated_repeats: How often an epoch sees a post whose spans several raters marked.
        grams: How many n-grams to know, at most.
        width: The size of an n-gram's vector.
        hidden_size: The width of each direction of the LSTM.
        dropout: Of n-grams, and of the words' features.
        learning_rate: AdamW's, at its peak.
        weight_decay: AdamW's.
    """

    default_batch_size = 128
    default_epochs = 4

    class Settings(ModerationModel.Settings):
        teacher: NotInherited[str | None] = None
        teacher_weight: Share[float] = 0.6
        teacher_word_weight: Share[float] = 0.3
        sentences: NotInherited[NotNegative[int]] = 0
        swaps: NotInherited[NotNegative[int]] = 0
        rare_words: NotInherited[NotNegative[int]] = 0
        generated: NotInherited[NotNegative[int]] = 0
        joins: NotInherited[NotNegative[int]] = 0
        rated_repeats: Positive[int] = 1
        grams: Size = 56_000
        width: Size = 32
        hidden_size: Size = 48
        dropout: Share[float] = 0.1
        label_weight = 4.0
        learning_rate = 8e-3
        weight_decay: NotNegative[float] = 0.05

        def check(self) -> None:
            super().check()
            if (self.sentences or self.swaps or self.rare_words) and self.teacher is None:
                raise InputError(
                    "sentences, swaps and rare_words need a --model.teacher to label them"
                )

    settings: Settings

    def schema_of(self, train: Sequence[Example]) -> Schema:
        schema = super().schema_of(train)
        if self.settings.generated and set(schema.labels).isdisjoint(ATTRIBUTES):
            raise InputError("generated posts have none of your labels; pass --model.generated 0")
        if self.settings.joins and TOXICITY not in schema.labels:
            raise InputError("joins need the label toxicity; pass --model.joins 0")
        return schema

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s, posts = self.settings, chain(data["train"], self._generated)
        texts = chain((post.text for post in posts), *self._derived_texts)
        words = (word for text in texts for word in locate_plain_words(text)[0])
        spelling = CharacterNGrams.learn(words, s.grams, None, data.folding, undo_look_alikes=False)
        return {"letters": NGramVectors.of(spelling, s.width, s.dropout)}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = StudentNetwork(Stack(embeddings), s.hidden_size, s.dropout, self.task.schema)

    def training_examples(self, examples: Sequence[Example]) -> Sequence[Example]:
        s, reach, distillation = self.settings, posts_in_reach(self, None), self._distillation
        train = examples[:reach] if s.teacher else list(filter(self.task.is_known, examples))
        taught = distillation.blend(train, s.teacher_word_weight, s.teacher_weight)
        rated = [x for x, post in zip(taught, train, strict=True) if post.votes]
        for texts in self._derived_texts:
            taught += distillation.label(texts[:reach])
        # Generated posts keep their own labels, since they are there for what a teacher gets wrong.
        generated = distillation.score_by_gold(self._generated[:reach])
        posts = [*taught, *rated * (s.rated_repeats - 1), *generated]
        return [*posts, *among_civil_posts(posts, taught, min(s.joins, reach or s.joins))]

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> Optimizer:
        s = self.settings
        return AdamW(parameters, s.learning_rate, weight_decay=s.weight_decay, fused=self.may_fuse)

    def default_scheduler(self, optimizer: Optimizer) -> dict[str, Any]:
        return warm_up_and_decay(optimizer, self.trainer, 0.04)

    @property
    def _distillation(self) -> Distillation:
        return Distillation(self, self.settings.teacher or None)

    @cached_property
    def _derived_texts(self) -> list[list[str]]:
        s, splits = self.settings, self.splits
        texts, made = [post.text for post in splits["train"]], []
        if s.sentences:
            made.append(single_sentences(texts, s.sentences))
        if s.swaps:
            made.append(with_fitting_swaps(texts, s.swaps))
        if words := self._distillation.dictionary_words(s.rare_words):
            made.append(with_words_swapped(texts, words, s.rare_words))
        return [[x for x in part if not splits.made_text_filter.leaks(x)] for part in made]

    @cached_property
    def _generated(self) -> list[Example]:
        if not (count := self.settings.generated):
            return []
        return self._distillation.keep_generated(generate_moderation_posts(count, grammar=True))

"""The baseline that ignores context."""

from collections import Counter
from collections.abc import Mapping

import torch
from torch import Tensor

from datamodules.errors import InputError
from datamodules.splits import Splits
from datamodules.text.words import Tag, split_words, tag_words
from losses.tagging import word_binary_cross_entropy
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.embeddings.word_list import WordList
from zoo.models.core.batches import Batch
from zoo.models.core.checkpoint import Checkpoint
from zoo.models.core.settings import Positive
from zoo.models.core.tagger import SpanTagger, tagged_from_half
from zoo.tasks import Task


class Lexicon(SpanTagger):
    """A word's score starts as the share of its uses in train that are toxic, in any case.

    Args:
        smoothing: How many uses at the overall rate are added to each word's own.
        learning_rate: AdamW's, for the epoch that adjusts the scores.
    """

    default_batch_size = 64
    default_epochs = 1

    class Settings(SpanTagger.Settings):
        smoothing: Positive[float] = 1.0

        def check(self) -> None:
            super().check()
            if self.kinds:
                raise InputError("the lexicon has one score a word, so it cannot learn kinds")

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        uses, toxic = Counter[str](), Counter[str]()
        for example in filter(self.task.is_known, data["train"]):
            words = split_words(example.text)
            for word, tag in zip(words, tag_words(words, example.offsets or set()), strict=True):
                uses[word.text.lower()] += 1
                toxic[word.text.lower()] += tag != Tag.OUTSIDE
        rate, added = (toxic.total() + 1) / (uses.total() + 2), self.settings.smoothing
        shares = [(toxic[word] + added * rate) / (count + added) for word, count in uses.items()]
        listed = WordList(list(uses))
        listed.values.data = torch.tensor([*shares, rate]).logit()[:, None]
        return {"words": listed}

    def start_from(self, checkpoint: Checkpoint, task: Task, name: object) -> None:
        raise InputError(
            f"{name} is a fixed list of words; fit a new zoo.Lexicon, without --init_from"
        )

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        self.network = Stack(embeddings)

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        toxic = batch["tags"] != Tag.OUTSIDE
        return {"loss": word_binary_cross_entropy(logits[:, :, 0], toxic, batch["mask"])}

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        return tagged_from_half(logits[:, :, 0].float().sigmoid())

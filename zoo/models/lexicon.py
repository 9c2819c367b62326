"""The baseline that ignores context."""

from collections import Counter
from collections.abc import Mapping

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from datamodules.splits import Splits
from datamodules.text.words import Tag, split_words, tag_words
from zoo.layers.embedding import WordEmbedding
from zoo.layers.stack import Stack
from zoo.layers.word_list import WordList
from zoo.models.core.batches import Batch
from zoo.models.core.settings import require_positive
from zoo.models.core.tagger import SpanTagger


class Lexicon(SpanTagger):
    """A word's score starts as the share of its uses in train that are toxic, in any case.

    Args:
        smoothing: How many uses at the overall rate are added to each word's own.
        learning_rate: AdamW's, for the epoch that adjusts the scores.
        post_process: Trim punctuation from spans, and drop those that are an identity term.
        identity_terms: The terms to drop, in place of the default list.
    """

    default_batch_size = 64
    default_epochs = 1

    def __init__(
        self,
        smoothing: float = 1.0,
        learning_rate: float = 1e-3,
        post_process: bool = False,
        identity_terms: list[str] | None = None,
    ) -> None:
        super().__init__(post_process, identity_terms)
        self.save_hyperparameters()
        require_positive(smoothing=smoothing, learning_rate=learning_rate)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        uses, toxic = Counter[str](), Counter[str]()
        for example in data["train"]:
            words = split_words(example.text)
            for word, tag in zip(words, tag_words(words, example.offsets or set()), strict=True):
                uses[word.text.lower()] += 1
                toxic[word.text.lower()] += tag != Tag.OUTSIDE
        rate, added = (toxic.total() + 1) / (uses.total() + 2), self.settings.smoothing
        shares = [(toxic[word] + added * rate) / (count + added) for word, count in uses.items()]
        listed = WordList(list(uses))
        listed.values.data = torch.tensor([*shares, rate]).logit()[:, None]
        return {"words": listed}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        self.network = Stack(embeddings)

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        logits, toxic = self.network(batch)[:, :, 0].float(), batch["tags"] != Tag.OUTSIDE
        per_word = binary_cross_entropy_with_logits(logits, toxic.float(), reduction="none")
        return {"loss": (per_word * batch["mask"]).sum(1).mean()}

    def read_words(self, batch: Batch) -> Batch:
        scores = self.network(batch)[:, :, 0].float().sigmoid()
        return {"scores": scores, "tags": (scores > 0.5) * Tag.INSIDE}

"""The base of the taggers that end in a CRF."""

from typing import Any

from torch import Tensor

from datamodules.splits import Splits
from datamodules.text.words import Tag, split_words, tag_words
from zoo.layers.crf import CRF
from zoo.models.core.batches import Batch
from zoo.models.core.tagger import SpanTagger


class CRFTagger(SpanTagger):
    """Its network gives emissions [B, N, 3]. Scores are marginals, and native tags Viterbi's."""

    def __init__(self, **settings: Any) -> None:
        super().__init__(**settings)
        self.crf = CRF()

    @property
    def emission_count(self) -> int:
        return len(Tag) + self.kind_count

    def prepare(self, data: Splits) -> None:
        known = (e for e in data["train"] if e.spans is not None)
        self.crf.start_from(tag_words(split_words(e.text), e.offsets or set()) for e in known)

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        per_post = self.crf.negative_log_likelihood(logits, batch["tags"], batch["mask"])
        return {"loss": per_post.mean()}

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        outside = self.crf.marginals(logits, batch["mask"])[:, :, Tag.OUTSIDE]
        return {"scores": 1 - outside, "tags": self.crf.viterbi(logits, batch["mask"])}

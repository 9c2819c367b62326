"""The base of the taggers that end in a CRF."""

from collections.abc import Sequence

from torch import Tensor

from datamodules.splits import Splits
from datamodules.text.words import Tag, split_words, tag_words
from zoo.layers.crf import CRF
from zoo.models.core.batches import Batch
from zoo.models.core.tagger import SpanTagger


class CRFTagger(SpanTagger):
    """Its network gives emissions [B, N, 3]. Scores are marginals, and native tags Viterbi's."""

    def __init__(self, post_process: bool, identity_terms: Sequence[str] | None) -> None:
        super().__init__(post_process, identity_terms)
        self.crf = CRF()

    def prepare(self, data: Splits) -> None:
        self.crf.start_from(
            tag_words(split_words(e.text), e.offsets or set()) for e in data["train"]
        )

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        per_post = self.crf.negative_log_likelihood(
            self.network(batch), batch["tags"], batch["mask"]
        )
        return {"loss": per_post.mean()}

    def read_words(self, batch: Batch) -> Batch:
        emissions, mask = self.network(batch), batch["mask"]
        outside = self.crf.marginals(emissions, mask)[:, :, Tag.OUTSIDE]
        return {"scores": 1 - outside, "tags": self.crf.viterbi(emissions, mask)}

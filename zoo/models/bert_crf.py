"""TPOSD's BERT-CRF baseline."""

from collections.abc import Mapping

from torch import nn

from datamodules.splits import Splits
from datamodules.text.words import Tag
from zoo.decoding.tagged import TaggedPost
from zoo.layers.embedding import WordEmbedding
from zoo.layers.encoder import WordEncoder
from zoo.layers.stack import Stack
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.fine_tuning import TunesEncoder
from zoo.models.core.settings import require_positive, require_share


class BERTCRF(TunesEncoder[TaggedPost], CRFTagger):
    """A tuned encoder under a CRF.

    Args:
        backbone: The encoder: a hub name, name@revision or a folder.
        frozen_layers: How many lower layers stay fixed and come from the feature cache.
        dropout: Before the emissions.
        learning_rate: AdamW's.
        encoder_dropout: Keep the encoder's own dropout. On a CPU it is a quarter of a step.
        warmup: The share of steps over which the rate rises, before it falls linearly to 0. Null
            keeps the rate constant.
        post_process: Trim punctuation from spans, and drop those that are an identity term.
        identity_terms: The terms to drop, in place of the default list.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
    """

    default_batch_size = 16
    default_epochs = 3

    def __init__(
        self,
        backbone: str = "google-bert/bert-base-uncased",
        frozen_layers: int = 0,
        dropout: float = 0.1,
        learning_rate: float = 3e-5,
        encoder_dropout: bool = True,
        warmup: float | None = 0.06,
        post_process: bool = False,
        identity_terms: list[str] | None = None,
        adapter_rank: int | None = None,
    ) -> None:
        super().__init__(post_process, identity_terms)
        self.save_hyperparameters()
        require_positive(adapter_rank=adapter_rank, learning_rate=learning_rate)
        require_share(dropout=dropout, warmup=warmup or 0)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s = self.settings
        return {
            "encoder": WordEncoder.load(
                str(s.backbone), [-1], s.frozen_layers, "mean", adapter_rank=s.adapter_rank
            )
        }

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        embed, dropout = Stack(embeddings), nn.Dropout(self.settings.dropout)
        self.network = nn.Sequential(embed, dropout, nn.Linear(embed.width, len(Tag)))

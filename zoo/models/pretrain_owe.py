"""TPOSD's Pre-Train OWE baseline: opinion words from a tagger, not from a sentiment model."""

from collections.abc import Mapping
from typing import cast

from torch import Tensor

from datamodules.corpora.auxiliary import read_opinions
from datamodules.errors import InputError
from datamodules.splits import Splits
from datamodules.text.words import split_words, tag_words
from losses.opinion import labelled_gate_loss
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.vectors import StaticVectors
from zoo.features.featurizer import channel_part
from zoo.models.core.backbones import load_encoder
from zoo.models.core.batches import Batch
from zoo.models.core.pretraining import FEWEST_ROWS, Helper
from zoo.models.core.settings import Positive, Shaping, Size
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.tagger import with_kind_loss
from zoo.models.tposd import GatedTagger, TPOSDNetwork


class OpinionTagger(Helper):
    subject, classes = "opinion", 2

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.head(self.lstm(vectors, mask))
        return logits


class PreTrainOWE(GatedTagger):
    """TPOSD's network, with L = L_OSD + alpha L_OWE on a pretrained opinion tagger's labels.

    Args:
        alpha: The weight of the opinion loss.
        vectors: The opinion tagger's word vectors: a file, a Flair name such as glove, or an
            encoder whose embedding table stands in. By default the backbone's table.
        opinion_corpus: towe, sample or a file in TOWE's format. By default towe, or sample when
            training on the sample.
        opinion_hidden_size: The width of each direction of the opinion tagger's LSTM.
        opinion_epochs: Passes over the opinion corpus.
    """

    class Settings(GatedTagger.Settings):
        alpha: Positive[float] = 0.1
        vectors: Shaping[str | None] = None
        opinion_corpus: str | None = None
        opinion_hidden_size: Size = 48
        opinion_epochs: Positive[int] = 10

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s = self.settings
        encoder = load_encoder(s, "mean")
        return {
            "encoder": encoder,
            "vectors": StaticVectors.words(str(s.vectors or encoder.backbone.source)),
        }

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = TPOSDNetwork(embeddings["encoder"], s, self.kind_count, gated=True)
        self.vectors = cast(StaticVectors, embeddings["vectors"])
        self.opinions = OpinionTagger(self.vectors.width, s.opinion_hidden_size)
        self.opinions.requires_grad_(False)

    def prepare(self, data: Splits) -> None:
        s, device = self.settings, self.trainer.strategy.root_device
        corpus = str(s.opinion_corpus or ("sample" if data.dataset == "sample" else "towe"))
        rows = [
            (e.text, [int(bool(tag)) for tag in tag_words(split_words(e.text), e.offsets or set())])
            for e in read_opinions(data.store, corpus)
        ]
        if not any(any(labels) for _, labels in rows):
            raise InputError(f"{corpus} marks no opinion words")
        self.extra_data["opinion"] = self.opinions.pretrain(
            self.vectors,
            corpus,
            rows,
            s.opinion_epochs,
            data.leak_filter,
            device,
            posts_in_reach(self, None, FEWEST_ROWS),
        )

    def losses(self, batch: Batch) -> dict[str, Tensor]:
        s, mask = self.settings, batch["mask"]
        word_logits, _, gates = self.network(batch)
        logits, kinds = self.split_kinds(word_logits)
        opinions = self.opinions(self.vectors(channel_part(batch, "vectors"), mask), mask).argmax(2)
        own = self.span_losses(logits, batch)
        main = own["loss"]
        opinion = labelled_gate_loss(gates, opinions.bool(), mask)
        terms = own | {"loss": main + s.alpha * opinion, "main": main, "opinion": opinion}
        return with_kind_loss(terms, kinds, batch)

"""TPOSD's Pre-Train OWE baseline: opinion words from a tagger, not from a sentiment model."""

from collections.abc import Iterable, Mapping
from typing import cast

import torch
from torch import Tensor, nn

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
from zoo.models.core.settings import Positive, Shaping, Share, Size
from zoo.models.core.short_runs import posts_in_reach
from zoo.models.core.tagger import SpanTagger, with_kind_loss
from zoo.models.tposd import TPOSDNetwork, main_loss, read_iob


class OpinionTagger(Helper):
    subject, classes = "opinion", 2

    def forward(self, vectors: Tensor, mask: Tensor) -> Tensor:
        logits: Tensor = self.head(self.lstm(vectors, mask))
        return logits


class PreTrainOWE(SpanTagger):
    """TPOSD's network, with L = L_OSD + alpha L_OWE on a pretrained opinion tagger's labels.

    Args:
        backbone: The frozen encoder: a hub name, name@revision, a folder, or a trained model.
        layers: Its layers to read, side by side. -1 is the last.
        hidden_size: The width of each LSTM direction and of the feed-forward layers.
        dropout: Before the LSTM and in the head.
        alpha: The weight of the opinion loss.
        vectors: The opinion tagger's word vectors: a file, a Flair name such as glove, or an
            encoder whose embedding table stands in. By default the backbone's table.
        opinion_corpus: towe, sample or a file in TOWE's format. By default towe, or sample when
            training on the sample.
        opinion_hidden_size: The width of each direction of the opinion tagger's LSTM.
        opinion_epochs: Passes over the opinion corpus.
        balanced_loss: Weigh toxic words less in posts that have many.
        learning_rate: Adam's.
    """

    default_batch_size = 64
    default_epochs = 20
    network: TPOSDNetwork

    class Settings(SpanTagger.Settings):
        backbone: Shaping[str] = "google-bert/bert-base-uncased"
        layers: Shaping[list[int]] = [-1]  # noqa: RUF012
        hidden_size: Size = 250
        dropout: Share[float] = 0.2
        alpha: Positive[float] = 0.1
        vectors: Shaping[str | None] = None
        opinion_corpus: str | None = None
        opinion_hidden_size: Size = 48
        opinion_epochs: Positive[int] = 10
        balanced_loss: bool = True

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
        self.network = TPOSDNetwork(
            embeddings["encoder"],
            s.hidden_size,
            s.dropout,
            self.kind_count,
            gated=True,
            relu=self.edition == 1,
        )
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

    def span_losses(self, logits: Tensor, batch: Batch) -> dict[str, Tensor]:
        return {"loss": main_loss(logits, batch, self.settings.balanced_loss)}

    def word_logits(self, batch: Batch) -> Tensor:
        return self.network.forward(batch).logits

    def read_logits(self, logits: Tensor, batch: Batch) -> Batch:
        return read_iob(logits)

    def default_optimizer(self, parameters: Iterable[nn.Parameter]) -> torch.optim.Optimizer:
        return torch.optim.Adam(parameters, lr=self.settings.learning_rate)

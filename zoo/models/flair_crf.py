"""S-NLP's feature-based tagger: stacked embeddings, two BiLSTMs and a CRF."""

from collections.abc import Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.optim.lr_scheduler import ReduceLROnPlateau

from datamodules.errors import InputError
from datamodules.splits import Splits
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.flair_extra import read_origin
from zoo.embeddings.language_model import CharacterLanguageModel
from zoo.embeddings.stack import Stack
from zoo.embeddings.vectors import StaticVectors
from zoo.layers.dropout import SequenceDropout
from zoo.layers.projection import Projection
from zoo.layers.recurrent import BiLSTM
from zoo.models.core.backbones import load_encoder
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.schedules import MONITOR
from zoo.models.core.settings import FromCheckpoint, Positive, Shaping, Share, Size
from zoo.models.toxic_roberta import TOXIC_ROBERTA


class FlairCRFNetwork(nn.Module):
    """Stack [B, N, D], projection [B, N, D], two BiLSTMs [B, N, 2H], CRF emissions [B, N, 3].

    Dropout is as in Flair's SequenceTagger.
    """

    def __init__(self, stack: Stack, s: "FlairCRF.Settings", emissions: int) -> None:
        super().__init__()
        self.stack, self.drop_states = stack, s.drop_states
        self.dropout = SequenceDropout(s.dropout, s.word_dropout, s.locked_dropout)
        self.projection: Projection | None = Projection(stack.width)
        self.lower = BiLSTM(stack.width, s.hidden_size)
        for lstm in self.lower.children():  # torch's default ignores how wide the input is
            nn.init.normal_(lstm.get_parameter("weight_ih_l0"), std=(3 * stack.width) ** -0.5)
        self.between = nn.Dropout(s.lstm_dropout)
        self.upper = BiLSTM(self.lower.width, s.hidden_size)
        self.emissions = nn.Linear(self.upper.width, emissions)

    def forward(self, inputs: Inputs) -> Tensor:
        words, mask = self.dropout(self.stack(inputs)), inputs["mask"]
        states = self.upper(self.between(self.lower(words, mask, self.projection)), mask)
        emissions: Tensor = self.emissions(self.dropout(states, drop_words=self.drop_states))
        return emissions

    @torch.no_grad()
    def fold_projection(self) -> None:
        """Move the projection into the lower BiLSTM's weights, and leave the identity behind."""
        if self.projection is None:
            return
        for lstm in self.lower.children():
            weight, bias = map(lstm.get_parameter, ("weight_ih_l0", "bias_ih_l0"))
            weight.data, bias.data = self.projection.fold_into(weight, bias)
        for change in self.projection.parameters():
            change.zero_()


class FlairCRF(CRFTagger):
    """Flair, RoBERTa, word and byte-pair embeddings under a BiLSTM-CRF. Any part can be left out.

    Args:
        backbone: The encoder: a hub name, name@revision, a folder, or a trained model. Null
            leaves it out.
        layers: Its layers to read, side by side.
        frozen_layers: How many of them stay fixed. Null is all, and 0 tunes the whole encoder.
        language_models: Flair names, model files or folders from train-lm. [] leaves them out.
        vectors: Word vectors: a file, a Flair name such as crawl, or an encoder whose embedding
            table stands in. Null leaves them out.
        byte_pairs: A BPEmb language, or a folder from train-bpe. Null leaves them out.
        hidden_size: The width of each LSTM direction.
        dropout: The share of single values dropped.
        word_dropout: The share of whole words dropped.
        locked_dropout: The share of features dropped for a whole post.
        lstm_dropout: Between the two BiLSTMs.
        drop_states: Drop whole words after the BiLSTMs too. Flair does not.
        learning_rate: AdamW's. It halves when validation stalls.
        adapter_rank: Train low-rank adapters of this rank, such as 16, in place of the weights
            of the tuned layers. A checkpoint is then a few megabytes.
    """

    network: FlairCRFNetwork
    default_batch_size = 32
    default_epochs = 50
    default_patience = 8

    class Settings(CRFTagger.Settings):
        backbone: Shaping[str | None] = TOXIC_ROBERTA
        layers: Shaping[list[int]] = [1, 6, 12]  # noqa: RUF012
        frozen_layers: Shaping[int | None] = None
        adapter_rank: Shaping[Positive[int | None]] = None
        language_models: Shaping[list[str]] = ["news-forward", "news-backward"]  # noqa: RUF012
        vectors: Shaping[str | None] = "sentence-transformers/all-MiniLM-L6-v2"
        byte_pairs: Shaping[str | None] = "en"
        hidden_size: Size = 128
        dropout: Share[float] = 0.3995
        word_dropout: Share[float] = 0.0677
        locked_dropout: Share[float] = 0.4413
        lstm_dropout: FromCheckpoint[Share[float]] = 0.5
        drop_states: FromCheckpoint[bool] = False
        learning_rate = 5e-4

        def check(self) -> None:
            super().check()
            if not (self.backbone or self.language_models or self.vectors or self.byte_pairs):
                raise InputError(
                    "the stack is empty; set backbone, language_models, vectors or byte_pairs"
                )

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s = self.settings
        stack: dict[str, WordEmbedding] = {}
        if s.backbone:
            stack["encoder"] = load_encoder(self.settings, "sum")
        for number, source in enumerate(s.language_models, 1):
            stack[f"language_model_{number}"] = CharacterLanguageModel.load(str(source))
        if s.vectors:
            stack["vectors"] = StaticVectors.words(str(s.vectors))
        if s.byte_pairs:
            stack["byte_pairs"] = StaticVectors.byte_pairs(str(s.byte_pairs))
        return stack

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        self.network = FlairCRFNetwork(Stack(embeddings), self.settings, self.emission_count)

    def fold_weights(self) -> None:
        self.network.fold_projection()

    def merge_adapters(self) -> None:
        super().merge_adapters()
        self.network.fold_projection()
        self.network.projection = None

    def prepare(self, data: Splits) -> None:
        super().prepare(data)
        for name, embedding in self.embeddings.items():
            if origin := read_origin(embedding.source):
                self.extra_data[name] = origin

    def default_scheduler(self, optimizer: torch.optim.Optimizer) -> dict[str, Any]:
        """Flair's AnnealOnPlateau, with its default factor and patience."""
        schedule = ReduceLROnPlateau(optimizer, mode="max", factor=0.5, patience=3, min_lr=1e-7)
        return {"scheduler": schedule, "monitor": MONITOR}

"""SANER (Nie et al. 2020): a tagger with semantic augmentation."""

from collections.abc import Mapping
from typing import cast

import torch
from torch import Tensor, nn

from datamodules.errors import InputError
from datamodules.splits import Splits
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.neighbours import NearestVectors
from zoo.embeddings.stack import Stack
from zoo.features.featurizer import channel_part
from zoo.layers.relative_attention import RelativeTransformerLayer
from zoo.models.core.backbones import load_encoder
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.settings import Shaping, Share, Size


class SANERNetwork(nn.Module):
    """h = Transformer(x) [B, N, H];  v = sum_j softmax(h . e_j) e_j over a word's neighbours;
    g = sigmoid(W1 h + W2 v + b);  emissions = W [g h ; (1 - g) v], [B, N, 3].
    """

    def __init__(
        self,
        embed: Stack,
        neighbours: NearestVectors,
        width: int,
        heads: int,
        dropout: float,
        emissions: int,
    ) -> None:
        super().__init__()
        self.embed, self.neighbours, self.dropout = embed, neighbours, nn.Dropout(dropout)
        self.from_word = nn.Linear(embed.width, width)
        self.layers = nn.ModuleList(RelativeTransformerLayer(width, heads, dropout) for _ in "12")
        self.from_neighbour = nn.Linear(neighbours.width // neighbours.count, width, bias=False)
        self.gate = nn.Linear(2 * width, width)
        self.emissions = nn.Linear(2 * width, emissions)

    def forward(self, inputs: Inputs) -> Tensor:
        mask = inputs["mask"]
        h = self.from_word(self.dropout(self.embed(inputs)))
        for layer in self.layers:
            h = layer(h, mask)
        vectors = self.neighbours(channel_part(inputs, "neighbours"), mask)
        e = self.from_neighbour(vectors.reshape(*mask.shape, self.neighbours.count, -1))
        v = ((e * h[:, :, None]).sum(3, keepdim=True).softmax(2) * e).sum(2)
        g = self.gate(torch.cat([h, v], dim=2)).sigmoid()
        emissions: Tensor = self.emissions(self.dropout(torch.cat([g * h, (1 - g) * v], dim=2)))
        return emissions


class SANER(CRFTagger):
    """Frozen contextual features, gated against what each word's nearest neighbours say.

    Args:
        backbone: The frozen encoder: a hub name, name@revision, a folder, or a trained model.
        layers: Its layers to read, side by side. -1 is the last.
        vectors: Where neighbours come from: a file, a Flair name such as glove, or an encoder
            whose embedding table stands in. By default the backbone's table.
        neighbours: How many each word has.
        hidden_size: The width of the two transformer layers.
        heads: Their attention heads.
        dropout: Throughout.
    """

    default_batch_size = 32
    default_epochs = 20

    class Settings(CRFTagger.Settings):
        backbone: Shaping[str] = "google-bert/bert-base-uncased"
        layers: Shaping[list[int]] = [-1]  # noqa: RUF012
        vectors: Shaping[str | None] = None
        neighbours: Size = 10
        hidden_size: Size = 128
        heads: Size = 4
        dropout: Share[float] = 0.2

        def check(self) -> None:
            super().check()
            if self.hidden_size % (step := 2 * self.heads):
                raise InputError(
                    f"with {self.heads} heads, hidden_size must be a multiple of {step}"
                )

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        s = self.settings
        encoder = load_encoder(s, "mean")
        neighbours = NearestVectors.load(str(s.vectors or encoder.backbone.source), s.neighbours)
        return {"encoder": encoder, "neighbours": neighbours}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s, embed = self.settings, Stack({"encoder": embeddings["encoder"]})
        neighbours = cast(NearestVectors, embeddings["neighbours"])
        self.network = SANERNetwork(
            embed, neighbours, s.hidden_size, s.heads, s.dropout, self.emission_count
        )

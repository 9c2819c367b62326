"""TPOSD's BiLSTM-CRF baseline."""

from collections.abc import Mapping

from torch import Tensor, nn

from datamodules.splits import Splits
from zoo.embeddings.embedding import Inputs, WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.embeddings.vectors import StaticVectors
from zoo.layers.recurrent import BiLSTM
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.settings import Shaping, Share, Size


class BiLSTMNetwork(nn.Module):
    """Word vectors [B, N, D], states [B, N, 2H], emissions [B, N, 3]."""

    def __init__(self, embed: Stack, hidden_size: int, dropout: float, emissions: int) -> None:
        super().__init__()
        self.embed, self.dropout = embed, nn.Dropout(dropout)
        self.lstm = BiLSTM(embed.width, hidden_size)
        self.emissions = nn.Linear(self.lstm.width, emissions)

    def forward(self, inputs: Inputs) -> Tensor:
        states = self.lstm(self.dropout(self.embed(inputs)), inputs["mask"])
        emissions: Tensor = self.emissions(self.dropout(states))
        return emissions


class BiLSTMCRF(CRFTagger):
    """Fixed word vectors, a BiLSTM and a CRF.

    Args:
        vectors: Word vectors: a file, a Flair name such as glove, or an encoder whose embedding
            table stands in.
        hidden_size: The width of each LSTM direction.
        dropout: Before and after the LSTM.
    """

    default_batch_size = 64
    default_epochs = 20

    class Settings(CRFTagger.Settings):
        vectors: Shaping[str] = "google-bert/bert-base-uncased"
        hidden_size: Size = 128
        dropout: Share[float] = 0.3
        learning_rate = 2e-3

    settings: Settings

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"vectors": StaticVectors.words(str(self.settings.vectors))}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = BiLSTMNetwork(
            Stack(embeddings), s.hidden_size, s.dropout, self.emission_count
        )

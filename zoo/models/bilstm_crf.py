"""TPOSD's BiLSTM-CRF baseline."""

from collections.abc import Mapping

from torch import Tensor, nn

from datamodules.splits import Splits
from datamodules.text.words import Tag
from zoo.layers.embedding import Inputs, WordEmbedding
from zoo.layers.recurrent import BiLSTM
from zoo.layers.stack import Stack
from zoo.layers.vectors import StaticVectors
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.settings import require_positive, require_share


class BiLSTMNetwork(nn.Module):
    """Word vectors [B, N, D], states [B, N, 2H], emissions [B, N, 3]."""

    def __init__(self, embed: Stack, hidden_size: int, dropout: float) -> None:
        super().__init__()
        self.embed, self.dropout = embed, nn.Dropout(dropout)
        self.lstm = BiLSTM(embed.width, hidden_size)
        self.emissions = nn.Linear(self.lstm.width, len(Tag))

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
        learning_rate: AdamW's.
        post_process: Trim punctuation from spans, and drop those that are an identity term.
        identity_terms: The terms to drop, in place of the default list.
    """

    default_batch_size = 64
    default_epochs = 20

    def __init__(
        self,
        vectors: str = "google-bert/bert-base-uncased",
        hidden_size: int = 128,
        dropout: float = 0.3,
        learning_rate: float = 2e-3,
        post_process: bool = False,
        identity_terms: list[str] | None = None,
    ) -> None:
        super().__init__(post_process, identity_terms)
        self.save_hyperparameters()
        require_positive(hidden_size=hidden_size, learning_rate=learning_rate)
        require_share(dropout=dropout)

    def load_embeddings(self, data: Splits) -> dict[str, WordEmbedding]:
        return {"vectors": StaticVectors.words(str(self.settings.vectors))}

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        s = self.settings
        self.network = BiLSTMNetwork(Stack(embeddings), s.hidden_size, s.dropout)

"""TPOSD's BERT-CRF baseline."""

from collections.abc import Mapping

from torch import nn

from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.stack import Stack
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.fine_tuning import FineTunesEncoder
from zoo.models.core.settings import Share


class BERTCRF(FineTunesEncoder, CRFTagger):
    """A tuned encoder under a CRF.

    Args:
        dropout: Before the emissions.
    """

    default_batch_size = 16
    default_epochs = 3

    class Settings(FineTunesEncoder.Settings, CRFTagger.Settings):
        dropout: Share[float] = 0.1
        learning_rate = 3e-5

    settings: Settings

    def build(self, embeddings: Mapping[str, WordEmbedding]) -> None:
        embed, dropout = Stack(embeddings), nn.Dropout(self.settings.dropout)
        self.network = nn.Sequential(embed, dropout, nn.Linear(embed.width, self.emission_count))

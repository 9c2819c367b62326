"""Noticing a model that cannot see the accents which its data says to keep."""

import logging
from typing import cast

from lightning.pytorch import Callback, LightningModule, Trainer
from tokenizers import Tokenizer

from zoo.features.channels import Channel, Pieces
from zoo.features.ngrams import CharacterNGrams
from zoo.features.tokens import Tokens
from zoo.models.core.base import ZooModel

log = logging.getLogger(__name__)


class WarnOfLostAccents(Callback):
    """Trained weights go with the way that they read, so this cannot be put right for them."""

    def on_fit_start(self, trainer: Trainer, pl_module: LightningModule) -> None:
        model = cast(ZooModel, pl_module)
        if model.splits.folding.accents or not trainer.is_global_zero:
            return
        for embedding in model.embeddings.values():
            if _strips_accents(embedding.channel):
                log.warning(
                    "Warning: %s strips accents, so it reads different words as one. Use a cased "
                    "multilingual encoder, such as FacebookAI/xlm-roberta-base, or a new CharCNN",
                    model.init_from or embedding.source.partition("@")[0],
                )


def _strips_accents(channel: Channel) -> bool:
    if isinstance(channel, Tokens | Pieces):
        normalizer = Tokenizer.from_str(channel.tokenizer_json).normalizer
        return normalizer is not None and normalizer.normalize_str("é").endswith("e")
    return isinstance(channel, CharacterNGrams) and channel.fold_accents

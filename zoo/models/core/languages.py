"""Noticing embeddings that do not suit the posts' language."""

import logging
from collections.abc import Mapping

from tokenizers import Tokenizer

from zoo.embeddings.embedding import WordEmbedding
from zoo.features.channels import Channel, Pieces
from zoo.features.ngrams import CharacterNGrams
from zoo.features.tokens import Tokens

log = logging.getLogger(__name__)

# What the models' defaults and the recipes name. Of any other source we cannot tell.
_ENGLISH = {
    *("bert-base-uncased", "bert-base-cased", "roberta-base", "roberta-large"),
    *("unbiased-toxic-roberta", "all-MiniLM-L6-v2", "e5-small-v2", "ModernBERT-base"),
    *("glove", "crawl", "en", "news-forward", "news-backward"),
}


def warn_of_english_parts(language: str, embeddings: Mapping[str, WordEmbedding]) -> None:
    names = {x.source.partition("@")[0].rpartition("/")[2] for x in embeddings.values()}
    if language != "en" and (english := sorted(names & _ENGLISH)):
        log.warning(
            "Warning: the posts are in %r, and %s knows English only. Pass --model.vectors or "
            "--model.backbone a multilingual encoder, such as FacebookAI/xlm-roberta-base",
            language,
            english[0],
        )


def warn_of_lost_accents(embeddings: Mapping[str, WordEmbedding], parent: object) -> None:
    """Trained weights go with the way that they read, so this cannot be put right for them."""
    for embedding in embeddings.values():
        if _strips_accents(embedding.channel):
            log.warning(
                "Warning: %s strips accents, so it reads different words as one. Use a cased "
                "multilingual encoder, such as FacebookAI/xlm-roberta-base, or a new CharCNN",
                parent or embedding.source.partition("@")[0],
            )


def _strips_accents(channel: Channel) -> bool:
    if isinstance(channel, Tokens | Pieces):
        normalizer = Tokenizer.from_str(channel.tokenizer_json).normalizer
        return normalizer is not None and normalizer.normalize_str("é").endswith("e")
    return isinstance(channel, CharacterNGrams) and channel.fold_accents

"""Noticing English vectors under posts in another language."""

import logging
from collections.abc import Mapping

from zoo.embeddings.embedding import WordEmbedding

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

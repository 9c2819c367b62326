"""The embeddings that a checkpoint can hold, so that loading imports nothing that a file names."""

from typing import Any

from datamodules.errors import InputError
from zoo.embeddings.embedding import WordEmbedding
from zoo.embeddings.encoder import WordEncoder
from zoo.embeddings.language_model import CharacterLanguageModel
from zoo.embeddings.neighbours import NearestVectors
from zoo.embeddings.ngrams import NGramVectors
from zoo.embeddings.vectors import StaticVectors
from zoo.embeddings.word_list import WordList

# Checkpoints hold these names, so they stay when a class is renamed.
_KINDS: dict[str, type[WordEmbedding]] = {
    "WordEncoder": WordEncoder,
    "StaticVectors": StaticVectors,
    "CharacterLanguageModel": CharacterLanguageModel,
    "NearestVectors": NearestVectors,
    "NGramVectors": NGramVectors,
    "WordList": WordList,
}
_NAMES = {kind: name for name, kind in _KINDS.items()}


def describe_embedding(embedding: WordEmbedding) -> tuple[str, dict[str, Any]]:
    return _NAMES.get(type(embedding), type(embedding).__name__), embedding.blueprint


def make_embedding(kind: str, blueprint: dict[str, Any]) -> WordEmbedding:
    if kind not in _KINDS:
        raise InputError(f"the checkpoint holds an embedding {kind!r} that the zoo does not have")
    return _KINDS[kind](**blueprint)

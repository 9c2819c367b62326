"""What a model of your own is built from."""

from zoo.embeddings.encoder import WordEncoder
from zoo.embeddings.stack import Stack
from zoo.embeddings.vectors import StaticVectors
from zoo.models.core.classifier import PostClassifier
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.settings import (
    Adjustable,
    NotInherited,
    NotNegative,
    Positive,
    Shaping,
    Share,
    Size,
)
from zoo.models.core.tagger import SpanTagger

__all__ = [
    "Adjustable",
    "CRFTagger",
    "NotInherited",
    "NotNegative",
    "Positive",
    "PostClassifier",
    "Shaping",
    "Share",
    "Size",
    "SpanTagger",
    "Stack",
    "StaticVectors",
    "WordEncoder",
]

"""What a model of your own is built from."""

from zoo.embeddings.encoder import WordEncoder
from zoo.embeddings.stack import Stack
from zoo.embeddings.vectors import StaticVectors
from zoo.models.core.classifier import PostClassifier
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.tagger import SpanTagger

__all__ = ["CRFTagger", "PostClassifier", "SpanTagger", "Stack", "StaticVectors", "WordEncoder"]

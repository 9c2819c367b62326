"""What a model of your own is built from."""

from zoo.layers.encoder import WordEncoder
from zoo.layers.stack import Stack
from zoo.layers.vectors import StaticVectors
from zoo.models.core.classifier import PostClassifier
from zoo.models.core.crf_tagger import CRFTagger
from zoo.models.core.tagger import SpanTagger

__all__ = ["CRFTagger", "PostClassifier", "SpanTagger", "Stack", "StaticVectors", "WordEncoder"]

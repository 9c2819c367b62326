"""Detectors with attributes, kinds or classes, on a back end that looks words up."""

import os
import time
from dataclasses import dataclass
from pathlib import Path

import numpy as np

import zoo
from datamodules.examples import Gold, Schema
from datamodules.scored import ScoredPost
from datamodules.text.words import split_words
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.step import Decoding
from zoo.features.featurizer import Featurizer
from zoo.inference.backends.base import Backend, Hardware
from zoo.inference.systems import System
from zoo.tasks import task_for

KINDS = ("insult", "profanity", "identity_attack", "threat", "other")
ATTRIBUTES = ("toxicity", "severe_toxicity", *KINDS[:4], "sexually_explicit")
WORDS = {"idiot": ("insult", 0.875), "damn": ("profanity", 0.625), "kill": ("threat", 0.75)}


@dataclass(eq=False)
class LookUp(Backend):
    """A post that starts with "hold" writes its process's id to `held`, and waits for `go`."""

    def score(self, examples, cached=False):
        if any(example.text.startswith("hold") for example in examples):
            Path("held.part").write_text(str(os.getpid()))
            Path("held.part").rename("held")
            while not Path("go").exists():
                time.sleep(0.01)
        return list(map(self._scored, examples))

    def _scored(self, example):
        words, schema = split_words(example.text), self.task.schema
        found = [WORDS.get(word.text, ("other", 0.125)) for word in words]
        best = dict(found) | {"toxicity": max((score for _, score in found), default=0) - 0.0625}
        post = ScoredPost(example, label_scores={x: best.get(x, 0.25) for x in schema.labels})
        if self.task.marks_words:
            post.words = [(word.start, word.end) for word in words]
            post.scores = np.float32([score for _, score in found])
            post.kind_scores = {
                x: np.float32([kind == x for kind, _ in found]) for x in schema.kinds
            }
        return post

    def run(self, batch):
        raise AssertionError("score needs no network")

    write_onnx = run


class LightLookUp(LookUp):
    is_light = True


def fake_detector(
    gold=Gold.SPANS | Gold.LABELS, labels=ATTRIBUTES, exclusive=False, relative=0, light=False
):
    task = task_for(gold, Schema(KINDS, labels, exclusive))
    backend = (LightLookUp if light else LookUp)(
        task, Featurizer({}), {}, Hardware(), Path(__file__)
    )
    return zoo.Detector(System(backend, Decoding(ThresholdDecoder(0.5, relative))))

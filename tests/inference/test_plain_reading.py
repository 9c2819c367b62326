"""Detectors whose model reads with `plain_words`, alone and beside others."""

from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest

import zoo
from datamodules.examples import Gold, Schema
from zoo.decoding.decoders import ThresholdDecoder
from zoo.decoding.postprocessing import PostProcessor
from zoo.decoding.step import Decoding
from zoo.features.featurizer import Featurizer, running_text
from zoo.features.ngrams import CharacterNGrams
from zoo.inference.backends.base import Backend, Hardware
from zoo.inference.bundles import manifest
from zoo.inference.systems import System
from zoo.tasks import task_for
from zoo.text.disguises import plain_words

RUDE = ["<idiot>", "<fuck>", "=ass", "<ashole>", "<middle finger>"]
SCHEMA = Schema(("insult", "other"), ("toxicity", "length"))


@dataclass(eq=False)
class Listing(Backend):
    """Flags the words that its spelling knows, and pools over the post."""

    def run(self, batch):
        scores = np.float32(0.125) + np.float32(0.75) * batch["letters.grams"].any(2)
        pooled = [(scores * batch["mask"]).max(1), 1 / batch["mask"].sum(1, dtype=np.float32)]
        kinds = np.stack([scores, 1 - scores], 2)
        return {"scores": scores, "kinds": kinds, "labels": np.stack(pooled, 1)}

    def write_onnx(self, path):
        raise AssertionError("it has no graph")


def network(plain_reading=True):
    spelling = CharacterNGrams(RUDE, look_alikes=("", ""))
    featurizer = Featurizer({"letters": spelling}, plain_reading=plain_reading)
    task = task_for(Gold.SPANS | Gold.LABELS, SCHEMA)
    return Listing(task, featurizer, {}, Hardware(), Path(__file__))


def detector(plain_reading=True, post_processor=None):
    decoding = Decoding(ThresholdDecoder(0.5), post_processor)
    return zoo.Detector(System(network(plain_reading), decoding))


def flagged(detector, text):
    return [span.text for span in detector.predict([text])[0].spans]


def test_an_encoder_sees_the_words_that_were_read():
    text, words = running_text(plain_words("**You're** a f*ck,  @jo🖕 http://a.org #BigIdiot"))
    assert text == "You're a fuck, @user middle finger #Big Idiot"
    assert all(text[start:end] == word for word, start, end in words)


@pytest.mark.parametrize("plain_reading", [False, True])
def test_a_bundle_keeps_the_reading(plain_reading, tmp_path):
    manifest.write_featurizer(tmp_path, network(plain_reading).featurizer)
    assert manifest.read_featurizer(tmp_path).plain_reading is plain_reading


def test_a_spelling_may_leave_digits_alone_and_knows_an_emojis_name():
    words = ["ass", "ass", "middle finger", "middle finger"]
    spelling = CharacterNGrams.learn(words, 99, None, undo_look_alikes=False)
    assert spelling.rows(["A55", "ass", "middle finger"]).any(1).tolist() == [False, True, True]
    assert CharacterNGrams.learn(words, 99, None).rows(["A55"]).any()


def test_a_span_never_covers_a_link():
    (prediction,) = detector().predict(["idiot a.com/idiot idiot, f u c k 🖕 @sshole"])
    assert [x.text for x in prediction.spans] == ["idiot", "idiot", "f u c k 🖕 @sshole"]
    assert prediction.redact("#") == "##### a.com/idiot #####, " + "#" * 17


def test_post_processing_keeps_a_words_own_marks():
    assert flagged(detector(post_processor=PostProcessor()), "f*** you, @ss!") == ["f***", "@ss"]


@pytest.mark.parametrize(
    ("text", "lists", "spans"),
    [
        ("http://a.org **so** dull", {"always": ["dull"]}, ["dull"]),
        ("so d u l l, du<b>l</b>l", {"always": ["dull"]}, ["d u l l", "du<b>l</b>l"]),
        ("go to https://spam.com/a now", {"always": ["spam.com"]}, ["spam.com"]),
        ("@jo 🐖", {"always": ["user", "pig"]}, []),
        ("f*ck this idiot 🖕🏽", {"never": ["fuck", "🖕"]}, ["idiot"]),
        ("ass or ass-hole", {"never": ["ass"]}, ["ass-hole"]),
    ],
)
def test_word_lists(text, lists, spans):
    assert flagged(detector().with_options(**lists), text) == spans


@pytest.mark.parametrize(
    ("method", "spans"),
    [
        ("union", ["idiot", "f*ck", "idiot"]),
        ("intersection", ["idiot"]),
        ("mean", ["f*ck", "idiot"]),
    ],
)
def test_an_ensemble_joins_models_that_read_differently(method, spans):
    members = [detector(), detector(plain_reading=False)]
    text = "a.com/idiot or f*ck the idiot"
    assert flagged(zoo.combine(members, method), text) == spans
    assert flagged(zoo.combine(members[::-1], method), text) == spans


@pytest.mark.parametrize("text", ["", "https://a.org/b", "<br> URL"])
def test_a_post_without_words_is_not_flagged(text):
    alone = detector(post_processor=PostProcessor())
    others = [zoo.combine([alone, detector(False)], x) for x in ("mean", "union")]
    for each in (alone, alone.with_options(always=["dull"], never=["a"]), *others):
        (prediction,) = each.predict([text])
        assert not prediction.flagged and prediction.redact() == text
    assert alone.predict([text])[0].attributes == {"toxicity": 0, "length": 0}

import os
import re
import subprocess
import sys

import numpy as np
import pytest

import zoo
from datamodules.examples import Gold
from datamodules.io.span_predictions import read_span_predictions
from datamodules.splits import Splits
from datamodules.text.spans import to_offsets
from tests.helpers import AWKWARD_TEXTS, ROOT, record
from zoo.decoding.decoders import ThresholdDecoder


@pytest.fixture(scope="module")
def detector():
    return zoo.load(threads=1)


@pytest.mark.parametrize(
    ("before", "word"),
    [
        ("", "Imbecile"),
        ("Such  a ", "moron"),
        ("\U0001f921\r\n\r\nHe is an ", "idiot"),
        ("Zoe\u0308 \u200d</s> said that he is ", "stupid"),
        ("https://example.org/" + "x9" * 500 + " such a ", "moron"),
        ("The bus was late. " * 2000 + "You are a ", "moron"),
        ("Such a ", "m\u043er\u043en"),
        ("Such a ", "m0r0n"),
        ("Such a ", "mooooron"),
        ("Such a ", "mo\u200bron"),
        ("Such a ", "\uff4d\uff4f\uff52\uff4f\uff4e"),
        ("Such a ", "MÖRÖN"),
    ],
    ids=lambda text: ascii(text[-12:]),
)
def test_it_finds_the_word_wherever_and_however_it_is_written(detector, before, word):
    (prediction,) = detector.predict([f"{before}{word}\U0001f644"])
    assert [(x.start, x.text) for x in prediction.spans] == [(len(before), word)]


def test_it_leaves_a_sentence_that_names_two_identities_alone(detector):
    assert not detector.predict(["Both of my uncles are gay, and one is Jewish."])[0].flagged


def test_it_leaves_civil_posts_alone(detector):
    texts = [
        "",
        "The class read Dickens in Cockermouth.",
        "Their lodger is a lesbian Catholic.",
        "The soup was cold and the service was slow.",
        "You are wrong about the budget, and I will vote against it.",
    ]
    assert [x.text for x in detector.predict(texts) if x.spans] == []


def test_a_posts_neighbours_in_the_batch_change_nothing(detector):
    texts = ["idiot", *AWKWARD_TEXTS, "you", "stupid", "a b " * 1021, "stupid fool " * 9]
    for together, text in zip(detector.predict(texts), texts, strict=True):
        (alone,) = detector.predict([text])
        assert together.redact() == alone.redact()
        np.testing.assert_allclose(together.score, alone.score, atol=1e-5)


def test_it_has_the_weights_of_the_published_run(corpora):
    gold, folder = (
        Splits(Gold.SPANS, corpora, "semeval2021")["test"],
        ROOT / "results/semeval2021/builtin",
    )
    tuned = ThresholdDecoder(**record(folder)["decoder"])
    posts = zoo.load("builtin").scored_posts(x.text for x in gold)
    found = {e.id: to_offsets(tuned(x.words, x.scores)) for e, x in zip(gold, posts, strict=True)}
    assert found == read_span_predictions(folder)


def test_it_flags_every_word_that_reaches_its_threshold(detector):
    texts = ["Kiss my ass, slut.", "You stupid, worthless idiot, this is crap."]
    assert not re.search("ass|slut", detector.predict(texts)[0].redact())
    assert detector.with_options(threshold=detector.threshold).predict(texts) == detector.predict(
        texts
    )


def test_onnx_runtime_starts_with_its_telemetry_off():
    code = """
import os, sys, zoo

def on_import(event, args):
    if event == "import" and args[0] == "onnxruntime":
        print(os.environ.get("ORT_DISABLE_TELEMETRY"))

sys.addaudithook(on_import)
zoo.load()
"""
    environment = {key: x for key, x in os.environ.items() if not key.startswith("ORT_")}
    printed = subprocess.check_output([sys.executable, "-c", code], env=environment, cwd=ROOT)
    assert printed.split() == [b"1"]


def test_it_fits_in_ten_megabytes():
    size = sum(x.stat().st_size for x in (ROOT / "zoo/pretrained/builtin").rglob("*"))
    assert 10**6 < size <= 10**7


def test_a_never_word_leaves_the_rest_of_a_threat_flagged(detector):
    (prediction,) = detector.with_options(never=["kill"]).predict(["I will kill you"])
    assert prediction.flagged and "kill" in prediction.redact()


def test_the_readmes_first_prediction_needs_no_torch(tmp_path):
    code = re.search(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", f"import sys; sys.modules['torch'] = None\n{code}"],
        env=os.environ | {"PYTHONPATH": str(ROOT), "TOXIC_ZOO_CACHE": str(tmp_path)},
        text=True,
    )
    assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", code) != []

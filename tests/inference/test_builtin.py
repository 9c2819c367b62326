import json
import os
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import zoo
from datamodules.examples import Gold
from datamodules.splits import Splits
from tests.helpers import AWKWARD_TEXTS, ROOT, run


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
        ("The bus was late. " * 2000 + "Such a ", "moron"),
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


def test_it_leaves_civil_posts_alone(detector):
    texts = [
        "",
        "The class read Dickens in Cockermouth.",
        "Both of my uncles are gay, and one is Jewish.",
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


def test_it_is_the_published_run(corpora):
    rows = (
        {"id": x.id, "text": x.text} for x in Splits(Gold.SPANS, corpora, "semeval2021")["test"]
    )
    Path("posts.jsonl").write_text("\n".join(map(json.dumps, rows)))
    published = (ROOT / "results/semeval2021/builtin/spans-pred.txt").read_text()
    assert run("detect", "posts.jsonl", "--format=semeval").out == published


def test_it_fits_in_eight_megabytes():
    assert (
        10**6
        < sum(x.stat().st_size for x in (ROOT / "zoo/pretrained/builtin").rglob("*"))
        <= 8 * 10**6
    )


def test_the_readmes_first_prediction_needs_no_torch(tmp_path):
    code = re.search(r"(?s)```python\n(.*?)```", (ROOT / "README.md").read_text("utf-8"))[1]
    printed = subprocess.check_output(
        [sys.executable, "-c", f"import sys; sys.modules['torch'] = None\n{code}"],
        env=os.environ | {"PYTHONPATH": str(ROOT), "TOXIC_ZOO_CACHE": str(tmp_path)},
        text=True,
    )
    assert printed.splitlines() == re.findall(r"print\(.*\)  # (.*)", code) != []

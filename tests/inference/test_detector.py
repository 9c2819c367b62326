import gc
import re
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice, pairwise

import numpy as np
import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from datamodules import InputError
from tests.helpers import AWKWARD_TEXTS
from zoo.inference.backends.onnx_backend import OnnxBackend

PIECES = st.sampled_from(
    ["idiot", "moron", " you ", " ", "\r\n", "<s>", "[SEP]", "\U0001f600", "\u200b", "e\u0301"]
)
ANY_TEXT = st.text(st.characters(exclude_categories=()), max_size=6)
POSTS = st.lists(st.lists(PIECES | ANY_TEXT, max_size=40).map("".join), min_size=1, max_size=5)
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=40)


def flagged(detector, text):
    (prediction,) = detector.predict([text])
    return [span.text for span in prediction.spans]


@pytest.fixture(scope="module")
def detectors(checkpoint, bundles, word_list):
    loaded = {name: zoo.load(x, threads=1) for name, x in bundles.items()}
    both = [loaded["fp32"], zoo.load(word_list, threads=1)]
    return loaded | {
        "torch": zoo.load(checkpoint),
        "words": both[1],
        "union": zoo.combine(both, "union").with_options(always=["you"], never=["moron"]),
        "mean": zoo.combine(both, "mean"),
    }


@pytest.mark.parametrize("kind", ["torch", "fp32", "int8", "union", "mean"])
@seeded
@given(texts=POSTS)
def test_spans_are_sound_and_redaction_keeps_offsets(detectors, kind, texts):
    predictions = detectors[kind].predict(texts)
    assert [prediction.text for prediction in predictions] == texts
    for text, prediction in zip(texts, predictions, strict=True):
        spans = prediction.spans
        assert all(0 <= x.start < x.end <= len(text) for x in spans)
        assert all(a.end <= b.start for a, b in pairwise(spans))
        assert all(x.text == text[x.start : x.end] for x in spans)
        assert all(0 < x.score <= prediction.score <= 1 for x in spans)
        assert all(new in (old, "#") for old, new in zip(text, prediction.redact("#"), strict=True))
        assert spans or prediction.redact("#") == text


@pytest.mark.parametrize("kind", ["torch", "fp32", "int8", "union", "mean"])
@seeded
@given(texts=POSTS)
def test_batching_changes_nothing(detectors, kind, texts):
    for text, together in zip(texts, detectors[kind].predict(texts), strict=True):
        (alone,) = detectors[kind].predict([text])
        assert alone.score == pytest.approx(together.score, abs=1e-5)
        assert alone.redact() == together.redact()


@pytest.mark.parametrize("before", AWKWARD_TEXTS[:-1], ids=range(len(AWKWARD_TEXTS) - 1))
def test_offsets_count_code_points_whatever_comes_first(detectors, before):
    (prediction,) = detectors["words"].predict([f"{before} you idiot\U0001f600"])
    assert (prediction.spans[-1].start, prediction.spans[-1].text) == (len(before) + 5, "idiot")


@pytest.mark.parametrize("unit", ["The bus was late. ", "x", "!", "\u0301", "\u200b", " "])
def test_a_million_characters_cost_a_bounded_number_of_positions(detectors, unit, monkeypatch):
    shapes, run = [], OnnxBackend.run

    def counted(network, batch):
        shapes.append(batch["mask"].shape)
        return run(network, batch)

    monkeypatch.setattr(OnnxBackend, "run", counted)
    text = unit * ((200_000 if unit == "!" else 1_000_000) // len(unit)) + " idiot"
    (prediction,) = detectors["words"].predict([text])
    assert [(span.start, span.text) for span in prediction.spans] == [(len(text) - 5, "idiot")]
    assert max(map(np.prod, shapes)) <= 512 and sum(map(np.prod, shapes)) < 1.5 * len(text)


def test_an_endless_stream_is_answered_in_constant_memory(detectors):
    stream = detectors["words"].stream(f"Post {n % 100}, idiot" for n in count())
    tracemalloc.start()
    held = []
    for _ in range(3):
        assert all(prediction.spans for prediction in islice(stream, 2048))
        gc.collect()  # it empties Python's free lists too
        held.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert held[2] < 1.1 * held[1]


def test_the_threshold_decides_alone(detectors):
    detector, text = detectors["words"], "What an idiot"
    (score,) = (prediction.score for prediction in detector.predict([text]))
    assert flagged(detector.with_options(threshold=score), text) == ["idiot"]
    assert flagged(detector.with_options(threshold=score + 1e-4), text) == []
    assert flagged(detector.with_options(threshold=0), text) == [text]
    assert (detector.threshold, flagged(detector, text)) == (0.5, ["idiot"])


@pytest.mark.parametrize(
    ("lists", "text", "expected"),
    [
        ({"always": ["turnip"]}, "A TURNIP, no turnipseed", ["TURNIP"]),
        (
            {"always": ["turnip"]},
            "A tur\u200bnip, a ｔｕｒｎｉｐ",
            ["tur\u200bnip", "ｔｕｒｎｉｐ"],
        ),
        ({"always": ["go  away", "f*ck"]}, "Go\naway, f*ck, go home", ["Go\naway", "f*ck"]),
        ({"never": ["Idiot"]}, "an idiot moron", ["moron"]),
        ({"never": ["idiot box"]}, "an idiot box for an idiot.", ["idiot"]),
        ({"always": ["you pig"], "never": ["pig"]}, "A pig, you pig", ["you pig"]),
        ({"always": ["dick"], "never": ["moby dick"]}, "Moby Dick, a dick", ["dick"]),
    ],
)
def test_word_lists(detectors, lists, text, expected):
    assert flagged(detectors["words"].with_options(**lists), text) == expected


def test_word_lists_set_the_scores(detectors):
    listed = detectors["words"].with_options(always=["turnip"], never=["idiot"])
    assert [x.score for x in listed.predict(["turnip", "idiot"])] == [1, 0]


def test_a_classifier_gives_a_label_and_cannot_redact(workshop):
    detector = zoo.load(workshop.trained("BiGRUCapsule"))
    texts = ["You absolute idiot", ""]
    assert [x.label for x in detector.with_options(threshold=0).predict(texts)] == ["OFF", "OFF"]
    assert [x.label for x in detector.with_options(threshold=1).predict(texts)] == ["NOT", "NOT"]
    with pytest.raises(InputError, match="marks no words"):
        detector.predict(texts)[0].redact()
    with pytest.raises(InputError, match="marks no words"):
        detector.with_options(never=["idiot"])
    with pytest.raises(InputError, match="taggers and classifiers"):
        zoo.combine([detector, zoo.load(workshop.trained("Lexicon"))], "union")


def test_threads_apply_only_while_it_computes(checkpoint, monkeypatch):
    seen, before = [], torch.get_num_threads()
    monkeypatch.setattr(torch, "set_num_threads", seen.append)
    zoo.load(checkpoint, threads=3).predict(["Hello"])
    assert seen == [3, before]


def test_batches_that_run_side_by_side_share_the_threads_and_change_no_score(checkpoint):
    texts = [f"you {'very ' * length}big idiot" for length in range(200)]
    detector, seen = zoo.load(checkpoint, threads=4), set()
    network = detector._system.scorer
    run = network.run

    def watched(batch):
        with ThreadPoolExecutor(1) as newcomer:
            seen.add((torch.get_num_threads(), newcomer.submit(torch.get_num_threads).result()))
        return run(batch)

    network.run, before = watched, torch.get_num_threads()
    together, in_turn = detector.predict(texts), zoo.load(checkpoint, threads=1).predict(texts)
    assert {own for own, _ in seen} == {1}
    assert (1, 4) in seen
    assert torch.get_num_threads() == before
    assert [x.score for x in together] == pytest.approx([x.score for x in in_turn], abs=1e-5)


@pytest.mark.parametrize(
    ("mistake", "cause"),
    [
        (lambda d: d.predict("idiot"), "a list of texts"),
        (lambda d: d.predict(["a", float("nan")]), "text 1 is nan"),
        (lambda d: d.predict(["a", "x" * 2_000_001]), "text 1 has 2,000,001 characters"),
        (lambda d: d.predict(["a"])[0].redact("**"), "one character"),
        (lambda d: d.with_options(threshold=50), "a number from 0 to 1"),
        (lambda d: d.with_options(threshold=float("nan")), "a number from 0 to 1"),
        (lambda d: d.with_options(always="idiot"), "a list of words"),
        (lambda d: d.with_options(never=[" "]), "1 to 20 words"),
        (lambda d: d.with_options(always=["a"], never=["A"]), "listed both"),
        (lambda d: zoo.combine([], "union"), "at least one member"),
        (lambda d: zoo.combine([d, d], "vote", 3), "between 1 and the 2"),
        (lambda d: zoo.combine([d, d], "union", 2), "goes with"),
        (lambda d: zoo.combine([d, d], "median"), "not 'median'"),
    ],
)
def test_mistakes_are_named(detectors, mistake, cause):
    with pytest.raises(InputError, match=re.escape(cause)):
        mistake(detectors["words"])


@pytest.mark.parametrize("options", [{"device": "abacus"}, {"device": "cuda:99"}, {"threads": 0}])
def test_hardware_that_is_not_there_is_refused(checkpoint, word_list, options):
    for source in (checkpoint, word_list):
        with pytest.raises(InputError, match=r"abacus|cuda|threads"):
            zoo.load(source, **options)


def test_a_bundle_is_not_saved_over_a_folder_in_use_by_another_name(word_list, tmp_path):
    (tmp_path / "README.md").write_text("mine")
    with pytest.raises(InputError, match="is in use"):
        zoo.load(word_list).save(tmp_path / "absent/..")

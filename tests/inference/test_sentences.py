"""Other text never hides abuse: a post scores at least as high as each of its sentences."""

import json
import random
import shutil
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import zoo
from datamodules.examples import Example
from datamodules.io.storage import file_sha256
from tests.inference.hiding import CIVIL_SENTENCES, assert_no_sentence_is_hidden
from zoo.features.featurizer import Featurizer
from zoo.features.windowed import WindowedPosts
from zoo.features.windows import LONGEST_SENTENCE, SLIDING_SIZE, SLIDING_STRIDE
from zoo.pretrained import FOLDER
from zoo.text.sentences import split_sentences

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)
BY_SENTENCE = Featurizer({}, plain_reading=True, by_sentence=True)
WORDS = ["you", "You", "idiot", "f*ck", "fu ck", "i. d. i. o. t", "a", "I", "B", "1", "Mr", "你好"]
WORDS += ["I will", "go.Now", "http://a.org/b.C", '<a title="', '">', "<br>", "</p>", "[", "](/a)"]
MARKS = [*" " * 6, *[". "] * 4, *".!?…。！\n\r*`>\"')🖕\u200b", "\n\n", "**", "! "]
posts = st.lists(st.tuples(*map(st.sampled_from, (WORDS, MARKS, ["", *MARKS]))), max_size=14).map(
    lambda parts: "".join(map("".join, parts))
)


def cut(text):
    return [[text[a:b] for a, b in sentence] for sentence in split_sentences(text)]


@pytest.mark.parametrize(
    ("text", "sentences"),
    [
        (" \n", []),
        (" Hi there. so what?! Bye ", [["Hi there."], ["so what?!"], ["Bye"]]),
        ('"Go." (Now!) **Do.** Ok.🙄 No', [['"Go."'], ["(Now!)"], ["**Do.**"], ["Ok.🙄"], ["No"]]),
        (
            "你好。「笨蛋！」ok？！नमस्ते। Bye",
            [["你好。"], ["「笨蛋！」"], ["ok？！"], ["नमस्ते।"], ["Bye"]],
        ),
        ("Hi\r\n\r\nI will\r\nfind you", [["Hi"], ["I will", "find you"]]),
        ("<p>Hi.</p><p>One<br>two</p>", [["<p>Hi.</p>"], ["<p>One<br>", "two</p>"]]),
        ("Mr. Li is... odd. Go", [["Mr.", "Li is...", "odd."], ["Go"]]),
        ('He said "go!" and left', [['He said "go!"', "and left"]]),
        ("Take plan B. I agree", [["Take plan B.", "I agree"]]),
        ("In the U. S. A. I agree", [["In the U. S. A.", "I agree"]]),
        ("It is done.You may go", [["It is done.", "You may go"]]),
    ],
)
def test_where_posts_are_cut(text, sentences):
    assert cut(text) == sentences


@pytest.mark.parametrize(
    "text",
    [
        "See https://a.org/Foo.Bar?X=1 or www.Example or jo.Doe@a.org for 3.5 hours",
        "such an i. d. i. o. t and f . o . o . l",
        "b ! t c h or sh!t or ｓｈ！ｔ or f!@# off",
    ],
)
def test_links_and_disguises_are_not_cut(text):
    assert cut(text) == [[text]]


@seeded
@given(posts)
def test_a_sentence_is_cut_and_read_as_it_is_alone(text):
    def passages(text, shift=0):
        (texts, starts, ends), runs = BY_SENTENCE.passages(text)
        words = [(x, a + shift, b + shift) for x, a, b in zip(texts, starts, ends, strict=True)]
        return {tuple(words[a:b]) for a, b in runs}

    sentences, inside = split_sentences(text), passages(text)
    assert "".join("".join(map("".join, cut(text))).split()) == "".join(text.split())
    for fragments in sentences:
        start, end = fragments[0][0], fragments[-1][1]
        assert cut(text[start:end]) == [[text[a:b] for a, b in fragments]]
        assert passages(text[start:end], start) <= inside


def test_one_sentence_is_scored_once_and_training_reads_a_post_whole():
    def lengths(text, targets=None):
        return WindowedPosts([Example("", text)], BY_SENTENCE, targets).costs

    assert lengths("word " * LONGEST_SENTENCE) == [LONGEST_SENTENCE]
    assert lengths("One two. Three.") == [5, 3, 2]
    assert lengths("One two. Three.", lambda *_: ({}, {})) == [5]


@pytest.mark.parametrize("words", [LONGEST_SENTENCE + 1, 203, 5000])
def test_windows_hold_every_short_phrase_of_a_text_without_stops_at_linear_cost(words):
    _, (whole, *windows) = BY_SENTENCE.passages("word " * words)
    phrase = SLIDING_SIZE - SLIDING_STRIDE
    held = {start for a, b in windows for start in range(a, b - phrase + 1)}
    assert whole == (0, words) and held == set(range(words - phrase + 1))
    assert sum(b - a for a, b in windows) <= words * SLIDING_SIZE / SLIDING_STRIDE


@pytest.fixture(scope="module")
def builtin():
    return zoo.load(threads=1)


ABUSE = ["Such a moron.", "I will kill you!", "You are an i. d. i. o. t, Mr. Li."]


def test_the_built_in_model_hides_no_sentence(builtin):
    assert_no_sentence_is_hidden(builtin, ABUSE)


@pytest.mark.parametrize("method", ["mean", "intersection"])
def test_nor_do_ensembles_and_word_lists(builtin, method):
    listed = builtin.with_options(always=["bus"], never=["kill"])
    assert_no_sentence_is_hidden(zoo.combine([builtin, listed], method), ABUSE)


@seeded
@given(posts)
def test_no_odd_text_scores_lower_than_a_part_of_it(builtin, text):
    parts = [text[x[0][0] : x[-1][1]] for x in split_sentences(text)]
    whole, *alone = builtin.predict([text, *parts])
    for part in alone:
        assert all(whole.attributes[name] >= x - 1e-5 for name, x in part.attributes.items())
    assert whole.score == pytest.approx(whole.attributes["toxicity"])


def test_markup_that_opens_in_one_sentence_does_not_hide_the_next(builtin):
    (prediction,) = builtin.predict(['Hello <a title="there. You are a moron. Bye">'])
    assert [span.text for span in prediction.spans] == ["moron"]


def test_a_threat_is_found_in_text_without_stops(builtin):
    civil = " ".join(random.Random(0).choices(CIVIL_SENTENCES, k=12)).replace(".", "").lower()
    (prediction,) = builtin.predict([f"{civil} i will kill you {civil}"])
    assert any("kill" in span.text for span in prediction.spans)


def test_a_bundle_of_format_2_still_reads_a_post_only_whole(builtin):
    folder = Path(shutil.copytree(FOLDER / "builtin", "stored"))
    features, manifest = folder / "network-1/tokenizers.json", folder / "manifest.json"
    features.write_text(features.read_text().replace(', "by_sentence": true', ""))
    described = json.loads(manifest.read_text()) | {"format": 2}
    described["sha256"]["network-1/tokenizers.json"] = file_sha256(features)
    manifest.write_text(json.dumps(described))
    stored, texts = zoo.load(folder), [ABUSE[0], " ".join([*CIVIL_SENTENCES, ABUSE[0]])]
    stored.save("again")
    (today,) = builtin.predict(texts[:1])
    for detector in (stored, zoo.load("again")):
        alone, diluted = detector.predict(texts)
        assert diluted.score + 0.01 < alone.score == pytest.approx(today.score, abs=1e-5)
        assert detector.version == stored.version != builtin.version


@pytest.mark.parametrize("before", ["Thanks  ", "Ann (talk) ", "see above – ", "Bob - "])
def test_a_sentence_after_text_that_lacks_its_stop_is_scored_alone(before):
    (fragments,) = split_sentences(text := f"{before}Go away now")
    assert text[slice(*fragments[-1])] == "Go away now"

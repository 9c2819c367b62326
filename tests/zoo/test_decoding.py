import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datamodules.examples import Example, gold_spans
from datamodules.scored import ScoredPost
from datamodules.text.spans import to_offsets
from datamodules.text.words import split_words
from zoo.decoding.decoders import ThresholdDecoder, spans_from_tags
from zoo.decoding.postprocessing import PostProcessor
from zoo.decoding.selection import CANDIDATES, candidate_f1s, choose_decoder
from zoo.features.windows import plan_windows
from zoo.metrics import score_spans
from zoo.reports.highlight import highlight

WORDS = [(0, 3), (4, 7), (9, 13), (13, 14)]


def test_the_threshold_decoder_fills_gaps_and_drops_words_far_below_the_best():
    scores = np.array([0.1, 0.5, 0.9, 0.2], np.float32)
    assert ThresholdDecoder(0.4)(WORDS, scores) == [(4, 13)]
    assert ThresholdDecoder(0.4, relative=0.6)(WORDS, scores) == [(9, 13)]
    assert ThresholdDecoder()([], scores[:0]) == []


def test_tags():
    assert spans_from_tags(WORDS, [1, 1, 2, 0]) == [(0, 3), (4, 13)]
    assert spans_from_tags(WORDS, [2, 0, 2, 2]) == [(0, 3), (9, 14)]


def test_the_chosen_decoder_has_the_best_official_f1(sample):
    examples = [*sample["train"], Example("", " ", gold_spans({0})), Example("", "", ())]
    generator, gold = np.random.default_rng(0), [e.offsets for e in examples]
    words = [[(w.start, w.end) for w in split_words(e.text)] for e in examples]
    scores = [
        np.array(
            [0.3 * generator.random() + 0.25 * (start in offsets) for start, _ in post], np.float32
        )
        for post, offsets in zip(words, gold, strict=True)
    ]

    def official(decoder):
        return score_spans([to_offsets(x) for x in map(decoder, words, scores)], gold).f1

    expected = [official(decoder) for decoder in CANDIDATES]
    assert candidate_f1s(words, scores, gold) == pytest.approx(expected)
    assert official(choose_decoder(list(map(ScoredPost, examples, words, scores)))) == max(expected)


def test_strict_labels_choose_the_decoder_and_official_ones_break_near_ties():
    def post(score, strict):
        example = Example("", "a", gold_spans({0}), strict_offsets=frozenset({0} if strict else ()))
        return ScoredPost(example, [(0, 1)], np.array([score], np.float32))

    posts = [post(0.9, True)] * 290 + [post(0.51, False)] + [post(0.31, False)] * 9
    assert 0.31 < choose_decoder(posts).threshold < 0.51


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(1, 20), max_size=80))
def test_windows_fit_and_keep_each_word_once(sizes):
    windows = plan_windows(len(sizes), [(sizes, 20)])
    assert all(sum(sizes[window.start : window.end]) <= 20 for window in windows)
    kept = [n for window in windows for n in range(window.start, window.end)[window.kept]]
    assert kept == list(range(len(sizes)))


def test_windows_overlap():
    assert plan_windows(600) == [(0, 512, 0, 448), (384, 600, 448, 600)]


@pytest.mark.parametrize(
    ("span", "left"),
    [
        ("“idiot!” ", "idiot"),
        ("f**k", "f**k"),
        ("...", None),
        ("MUSLIMS,", None),
        ("Gay", None),
        ("white idiots", "white idiots"),
    ],
)
def test_post_processing(span, left):
    text = f"So {span} then"
    assert [text[a:b] for a, b in PostProcessor()(text, [(3, 3 + len(span))])] == [left] * bool(
        left
    )


def test_the_identity_list_is_a_setting():
    assert PostProcessor(["woman"])("women gay", [(0, 5), (6, 9)]) == [(6, 9)]


def test_highlighting_lets_no_control_sequence_through():
    assert highlight("\x1b[2J fool\u202e", [(5, 9)], colour=False) == "\\x1b[2J [fool]\\u202e"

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
from zoo.decoding.selection import best_decoder, decoder_posts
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


@pytest.mark.parametrize(("lowest", "width"), [(0, 1), (0.91, 0.04)])
def test_no_decoder_beats_the_chosen_one_wherever_the_scores_lie(sample, lowest, width):
    examples = [*sample["val"][:25], Example("", " ", gold_spans({0})), Example("", "", ())]
    generator, gold = np.random.default_rng(0), [e.offsets for e in examples]
    words = [[(w.start, w.end) for w in split_words(e.text)] for e in examples]
    scores = [
        np.array(
            [0.3 * generator.random() + 0.25 * (start in offsets) for start, _ in post], np.float32
        )
        for post, offsets in zip(words, gold, strict=True)
    ]

    scores = [lowest + width * x for x in scores]

    def official(decoder):
        return score_spans([to_offsets(x) for x in map(decoder, words, scores)], gold).f1

    f1, chosen = best_decoder(list(map(ScoredPost, examples, words, scores)))
    levels = np.unique(np.concatenate(scores)).tolist()
    rivals = [official(ThresholdDecoder(x, share)) for x in levels for share in (0, 0.6, 0.8)]
    assert official(chosen) == pytest.approx(f1) == pytest.approx(max(rivals))


def test_only_the_marked_posts_choose_the_decoder():
    def post(score, toxic, chooses):
        example = Example("", "a", gold_spans({0} if toxic else ()), chooses_decoder=chooses)
        return ScoredPost(example, [(0, 1)], np.array([score], np.float32))

    posts = [post(0.9, True, True), post(0.7, False, True)] + [post(0.3, True, False)] * 9
    assert best_decoder(decoder_posts(posts))[1].threshold == pytest.approx(0.8)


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

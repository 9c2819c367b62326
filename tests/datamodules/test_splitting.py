"""Texts into words, files into splits, and splits into batches."""

import random
from collections import Counter
from functools import partial
from math import ceil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datamodules.batching import LOSS_WEIGHT, LengthBuckets, TrainingShares
from datamodules.corpora.raters import read_votes
from datamodules.examples import OFFENSIVE, Example
from datamodules.history import History, copy_keys
from datamodules.holdout import divide, draw_share
from datamodules.io.downloads import CorpusStore
from datamodules.text.spans import to_offsets
from datamodules.text.words import split_words, tag_words
from datamodules.votes import majority_spans
from tests.helpers import write_table


def test_words_keep_their_places_while_their_text_is_cleaned():
    words = split_words("\U0001f600 fo\u200bol's\r\n\u200bne\u0301e\ud800")
    assert words == [
        ("\U0001f600", 0, 1),
        ("fool", 2, 7),
        ("'", 7, 8),
        ("s", 8, 9),
        ("ne\u0301e", 12, 16),
        ("\ufffd", 16, 17),
    ]


@settings(derandomize=True, database=None, deadline=None)
@given(st.text(max_size=200))
def test_no_letter_is_lost(text):
    edges = [(word.start, word.end) for word in split_words(text)]
    assert sum(edges, ()) == tuple(sorted(sum(edges, ())))
    assert to_offsets(edges) >= {n for n, character in enumerate(text) if character.isalnum()}


def test_a_span_continues_only_over_a_marked_gap():
    words = split_words("big fat fool, you")
    assert tag_words(words, to_offsets([(0, 7), (8, 12)])) == [1, 2, 1, 0, 0]
    assert tag_words(words, to_offsets([(3, 5), (10, 13)])) == [0, 0, 1, 2, 0]


def split_off(examples, share, seed):
    return divide(examples, partial(draw_share, share=share, seed=seed), None, History())[:2]


@settings(derandomize=True, database=None, deadline=None, max_examples=40)
@given(st.lists(st.lists(st.integers(0, 60), min_size=20, max_size=60), min_size=2, max_size=4))
def test_no_round_holds_out_a_post_or_a_copy_that_an_earlier_one_learned(exports):
    history, learned, tested = History(), set(), set()
    draw = partial(draw_share, share=0.2, seed=0)
    spellings = ["post {}", "post {} ", "Post  {}!"]
    for export in exports:
        posts = [Example(str(x), spellings[n % 3].format(x)) for n, x in enumerate(export)]
        parts = divide(posts, draw, draw, history)
        train, val, test = ({post.id for post in part} for part in parts)
        learned |= train
        assert learned.isdisjoint(val | test) and val.isdisjoint(test)
        assert tested & set(map(str, export)) <= test
        assert sum(map(len, parts)) == len(posts)
        history, tested = history | History(*map(copy_keys, parts)), tested | test
        assert divide(posts, draw, draw, history) == parts


def test_validation_is_seeded_stratified_and_shares_no_text_with_train():
    examples = [Example(str(n), f"post {n // 2}", labels={OFFENSIVE: n < 40}) for n in range(200)]
    train, val = split_off(examples, 0.1, seed=0)
    assert (len(train), len(val), sum(e.offensive for e in val)) == (180, 20, 4)
    assert {e.text for e in train}.isdisjoint(e.text for e in val)
    assert split_off(examples, 0.1, 0)[1] == val != split_off(examples, 0.1, 1)[1]


def test_the_samples_splits_do_not_overlap(sample):
    assert not any(sample.leak_filter.leaks(example.text) for example in sample["train"])


def test_the_raters_votes_are_read_with_their_kinds_and_without_test_posts(tmp_path):
    (raters := tmp_path / "toxic_spans_raters").mkdir()
    (tmp_path / "semeval2021").mkdir()
    write_table(tmp_path / "semeval2021/tsd_test.csv", ["text"], [["Secret"]])
    write_table(
        raters / "comments.csv", ["comment_id", "comment_text"], [(1, "a big fool"), (2, "secret!")]
    )
    write_table(
        raters / "annotations.csv",
        ["annotation", "comment_id"],
        [(0, 1), (1, 1), (2, 1), (3, 1), (4, 2)],
    )
    spans = [
        (0, "Threat", 2, 10),
        (0, "", 2, 5),
        (1, "Insu", 2, 99),
        (2, "Insult", 6, 10),
        (4, "Insult", 0, 6),
    ]
    write_table(raters / "spans.csv", ["annotation", "type", "start", "end"], spans)
    votes = read_votes(CorpusStore(tmp_path, sources={}))
    first = ((2, 5, None), (2, 10, "threat"))
    assert votes == {"a big fool": (first, ((2, 10, "insult"),), ((6, 10, "insult"),), ())}
    assert majority_spans(votes["a big fool"]) == ((6, 10, "insult"),)


@pytest.mark.parametrize(("posts", "ranks"), [(101, 1), (101, 2), (65, 3), (15, 8), (3, 4)])
def test_ranks_share_each_batch_and_every_post_weighs_the_same(posts, ranks):
    class Numbers:
        def __getitem__(self, indices):
            return {"numbers": indices}

    batches = list(LengthBuckets(range(posts), 8, shuffle=True))
    assert sorted(index for batch in batches for index in batch) == list(range(posts))
    for batch in batches:
        weights = Counter()
        for rank in range(ranks):
            share = TrainingShares(Numbers(), rank, ranks)[batch]
            assert 1 <= len(share["numbers"]) <= ceil(8 / ranks)
            for number, weight in zip(share["numbers"], share[LOSS_WEIGHT], strict=True):
                weights[number] += float(weight) / len(share["numbers"]) / ranks
        assert weights == pytest.approx(dict.fromkeys(batch, 1 / len(batch)))


def test_batches_waste_little_padding_and_differ_by_epoch():
    lengths = random.Random(0).choices(range(1, 200), k=2000)
    buckets = LengthBuckets(lengths, 32, shuffle=True)
    first = list(buckets)
    assert sum(len(batch) * max(lengths[n] for n in batch) for batch in first) < 1.05 * sum(lengths)
    buckets.set_epoch(1)
    assert not set(map(frozenset, first)) & set(map(frozenset, buckets))

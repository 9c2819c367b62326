"""The real corpora. These tests run where TOXIC_ZOO_DATA is set."""

import shutil

import pytest

from datamodules.corpora.auxiliary import read_sentiment, read_unlabelled
from datamodules.corpora.raters import rated_texts
from datamodules.examples import Gold, Schema
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits


@pytest.fixture(scope="module")
def semeval(corpora):
    return Splits(Gold.SPANS, corpora)


def test_semeval_is_whole(semeval):
    assert [len(semeval[split]) for split in ("train", "val", "test")] == [7939, 690, 2000]
    assert all(x == semeval.store.sources[name].sha256 for name, x in semeval.store.hashes.items())


def test_trials_test_like_posts_choose_the_decoder_by_their_official_labels(semeval):
    assert [e.offsets for e in semeval.decoder_validation] == [e.offsets for e in semeval["val"]]
    assert sum(e.chooses_decoder for e in semeval.decoder_validation) == 275


def test_the_raters_reader_returns_no_test_post(semeval):
    texts = set(rated_texts(semeval.store).values())
    assert len(texts) > 13_000 and texts.isdisjoint(e.text for e in semeval["test"])


def test_the_extra_rated_posts_are_in_no_split(semeval):
    train = [e.text for e in semeval["train"]]
    extra = read_unlabelled(semeval.store, ["toxic_spans_raters"], semeval.leak_filter, train)
    assert len(extra.texts) > 4500
    assert set(extra.texts).isdisjoint(e.text for x in ("train", "val", "test") for e in semeval[x])


def test_olid_is_whole(corpora):
    olid = Splits(Gold.LABELS, corpora)
    assert [len(olid[split]) for split in ("train", "val", "test")] == pytest.approx(
        [11916, 1324, 860], abs=9
    )
    assert len(olid["train"] + olid["val"]) == 13_240
    assert sum(e.offensive for e in olid["train"] + olid["val"]) == 4400
    assert [sum(e.offensive is x for e in olid["test"]) for x in (True, False)] == [240, 620]


@pytest.mark.parametrize(
    ("name", "size"),
    [("tweeteval_sentiment", 14_284), ("dynasent", 8640), ("amazon_reviews", 12_600)],
)
def test_sentiment_corpora_are_whole(corpora, name, size):
    assert len(read_sentiment(corpora, name)) == size


@pytest.mark.parametrize(
    ("name", "classes", "train", "test"),
    [("olid-b", ("TIN", "UNT"), 4400, 240), ("olid-c", ("GRP", "IND", "OTH"), 3876, 213)],
)
def test_olids_lower_levels_hold_the_posts_that_they_apply_to(corpora, name, classes, train, test):
    olid = Splits(Gold.LABELS, corpora, name)
    assert (len(olid["train"] + olid["val"]), len(olid["test"])) == (train, test)
    assert {Schema.of(olid[x]) for x in ("train", "val", "test")} == {((), classes, True)}


def test_level_a_needs_no_file_of_the_other_levels(corpora, tmp_path):
    (tmp_path / "olid").mkdir()
    for name in ("olid-training-v1.0.tsv", "testset-levela.tsv", "labels-levela.csv"):
        shutil.copy(corpora.root / "olid" / name, tmp_path / "olid")
    assert len(Splits(Gold.LABELS, CorpusStore(tmp_path, download=False))["test"]) == 860

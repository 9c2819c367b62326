"""Held-out posts stay out of training. Overlaps are found here without the leak filter's help."""

import csv
import re
from pathlib import Path

import pytest

from datamodules.corpora.civil_comments import joined_posts
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from tests.helpers import write_table


def words(text):
    return " ".join(re.findall("[a-z0-9]+", text.lower()))


@pytest.fixture(scope="module")
def held_out(corpora):
    texts = []
    for name in ("tsd_trial.csv", "tsd_test.csv"):
        with (corpora.fetch_folder("semeval2021") / name).open(
            encoding="utf-8", newline=""
        ) as file:
            texts += [row["text"] for row in csv.DictReader(file)]
    return texts


def overlap(texts, held_out):
    return set(map(words, texts)) & set(map(words, held_out))


def test_civil_comments_lose_the_semeval_posts_that_they_hold(corpora, held_out):
    assert len(overlap((post.text for post in joined_posts(corpora)), held_out)) > 280
    civil = Splits(Gold.LABELS, corpora, "civil-comments")
    posts = civil["train"] + civil["val"]
    assert len(posts) > 48_000 and not overlap((post.text for post in posts), held_out)
    assert {len(post.labels) for post in posts} == {1, 7} and not civil.has_test
    assert any(0 < post.labels.get("profanity", 0) < 1 for post in posts)


def test_the_toxic_civil_comments_hold_no_semeval_post(corpora, held_out):
    texts = Splits(Gold.SPANS, corpora).unlabelled("civil_comments", 0.5, None).texts
    assert 15_000 < len(texts) < 21_000 and not overlap(texts, held_out)


def test_tokenised_sentences_of_held_out_posts_are_removed(corpora, held_out):
    sentences = [x for text in held_out for x in re.split(r"(?<=[.!?])\s+", text) if len(x) > 30]
    published = (corpora.fetch_folder("jigsaw_sentences") / "test_10k_toxic").read_text("utf-8")
    assert len(overlap(published.splitlines(), sentences)) > 5
    kept = Splits(Gold.SPANS, corpora).unlabelled("jigsaw_sentences", 0.5, None).texts
    assert not overlap(kept, sentences)


def test_the_votes_train_on_no_held_out_post_and_are_scored_as_semeval(corpora, held_out):
    votes, plain = (Splits(Gold.SPANS, corpora, x) for x in ("semeval2021-votes", "semeval2021"))
    assert (votes.name, votes.training_set) == ("semeval2021", "semeval2021-votes")
    assert (votes.decoder_validation, votes["test"]) == (plain.decoder_validation, plain["test"])
    assert len(votes["train"]) == 13_070
    assert not overlap((post.text for post in votes["train"]), held_out)
    kinds = {span.kind for post in votes["train"] for span in post.spans}
    assert kinds - {None} == {"insult", "profanity", "identity_attack", "threat", "other"}


@pytest.mark.parametrize("split", ["val", "test"])
def test_the_votes_also_lose_the_posts_of_a_users_own_file(tmp_path, split):
    rated = ["Only a fool parks there.", "What a clown he is!", "An official trial post"]
    for folder in ("semeval2021", "toxic_spans_raters"):
        Path(folder).mkdir()
    tables = {
        "semeval2021/tsd_trial.csv": (["spans", "text"], [("[]", rated[2])]),
        "semeval2021/tsd_test.csv": (["spans", "text"], [("[]", "An official test post")]),
        "toxic_spans_raters/comments.csv": (["comment_id", "comment_text"], enumerate(rated)),
        "toxic_spans_raters/annotations.csv": (["annotation", "comment_id"], enumerate(range(3))),
        "toxic_spans_raters/spans.csv": (["annotation", "type", "start", "end"], []),
        "mine.csv": (["spans", "text"], [("[]", "what a CLOWN he is")]),
    }
    for name, (header, rows) in tables.items():
        write_table(Path(name), header, rows)
    store = CorpusStore(tmp_path, sources={})
    splits = Splits(Gold.SPANS, store, "semeval2021-votes", {split: "mine.csv"})
    assert [post.text for post in splits["train"]] == rated[:1]


def test_recipes_are_compared_on_posts_that_neither_labelling_trains_on(corpora, held_out):
    plain, votes = (Splits(Gold.SPANS, corpora, f"semeval2021-dev{x}") for x in ("", "-votes"))
    assert (votes.name, len(votes["test"])) == ("semeval2021-dev", 1000)
    assert votes["test"] == plain["test"]
    compared = {post.text for post in plain["test"]}
    assert compared.isdisjoint(post.text for post in plain["train"] + votes["train"])
    assert plain.leak_filter.leaks(Splits(Gold.SPANS, corpora)["test"][0].text)

"""Training sets that are mixed from the moderation corpora and the user's files."""

import json
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from datamodules import ToxicDataModule, mixture
from datamodules.attributes import ATTRIBUTES
from datamodules.corpora import table
from datamodules.corpora.corpus import Corpus
from datamodules.corpora.table import MIXABLE, held_out_texts, read_corpus
from datamodules.corpora.templates import generate_moderation_posts
from datamodules.corpora.written import OTHER_LANGUAGES, written_posts
from datamodules.errors import InputError
from datamodules.examples import Example, Gold, GoldSpan, Schema
from zoo.distillation.derived_texts import single_sentences, with_fitting_swaps, with_words_swapped
from zoo.distillation.joined_posts import among_civil_posts
from zoo.text.disguises import plain_words

BOTH = Gold.SPANS | Gold.LABELS


def write(name, rows):
    Path(name).write_text("\n".join(map(json.dumps, rows)))


def mixed(*entries, **settings):
    return ToxicDataModule("sample", mixture=list(entries), **settings).splits(BOTH)["train"]


@pytest.fixture(autouse=True)
def own_files():
    write("spans.jsonl", ({"text": f"idiot {n}", "spans": [[0, 5]]} for n in range(10)))
    write("labels.jsonl", ({"text": f"post {n}", "toxicity": n / 10} for n in range(10)))


def test_each_file_brings_the_gold_that_it_has():
    posts = mixed("spans.jsonl", "labels.jsonl")
    assert len({post.id for post in posts}) == 20
    assert all(post.spans and not post.labels for post in posts[:10])
    assert [(x.spans, x.labels) for x in posts[10:]] == [
        (None, {"toxicity": n / 10}) for n in range(10)
    ]


@pytest.mark.parametrize(("count", "uses"), [(4, {1: 4}), (10, {1: 10}), (23, {2: 7, 3: 3})])
def test_a_count_draws_that_many_posts_and_repeats_them_evenly(count, uses):
    posts = mixed(f"spans.jsonl:{count}")
    assert Counter(Counter(post.text for post in posts).values()) == uses
    assert posts == mixed(f"spans.jsonl:{count}")


def test_the_users_validation_posts_stay_out():
    write("val.jsonl", [{"text": "IDIOT 3!", "spans": [[0, 5]]}])
    assert "idiot 3" not in [post.text for post in mixed("spans.jsonl", val="val.jsonl")]


def test_a_named_corpus_loses_held_out_posts(monkeypatch):
    leaked, kept = generate_moderation_posts(2)
    monkeypatch.setattr(table, "read_corpus", lambda *_: [leaked, kept, kept])
    monkeypatch.setattr(mixture, "held_out_texts", lambda *_: [leaked.text.upper()])
    assert [post.text for post in mixed("templates")] == [kept.text]


def test_the_moderation_dataset_skips_other_languages_and_what_is_only_scored_on(monkeypatch):
    def read(_store, name, split):
        return [Example("", name, ())] if split in table.CORPORA[name].splits else []

    monkeypatch.setattr(table, "read_corpus", read)
    monkeypatch.setattr(table, "held_out_texts", lambda _: [])
    found = {post.text for post in table.DATASETS["moderation"].read(None, "train")}
    english = {name for name in MIXABLE if table.CORPORA[name].language == "en"}
    assert english ^ found == {"gab_hate_corpus"}


@pytest.mark.parametrize(
    ("entries", "settings", "cause"),
    [
        (["dynahat"], {}, "is no file, nor one of .*dynahate"),
        (["spans.jsonl:0"], {}, "draws 1 to"),
        (["spans.jsonl:99999999999"], {}, "draws 1 to"),
        (["spans.jsonl"], {"train": "labels.jsonl"}, "a mixture can list your file"),
        (["labels.jsonl", "classes.jsonl"], {}, "cannot mix classes"),
    ],
)
def test_a_bad_mixture_is_refused(entries, settings, cause):
    write("classes.jsonl", ({"text": f"t {n}", "label": "abc"[n % 3] * 3} for n in range(9)))
    with pytest.raises(InputError, match=cause):
        mixed(*entries, **settings)


@pytest.mark.parametrize("grammar", [False, True])
def test_a_generated_post_has_spans_exactly_if_it_is_toxic(grammar):
    posts = generate_moderation_posts(5000, grammar=grammar)
    assert posts[:50] != posts[50:100]
    assert posts == generate_moderation_posts(5000, grammar=grammar)
    for post in posts:
        assert bool(post.spans) == (post.labels["toxicity"] >= 0.5), post
        assert tuple(post.labels) == ATTRIBUTES and not set("[]{}|") & set(post.text)
        assert all(kind and post.text[a:b].strip() for a, b, kind in post.spans), post


def test_remixes_are_whole_sentences_and_single_swaps():
    texts = ["The first sentence is long enough. Too short.", "One sentence alone is no remix."]
    assert single_sentences(texts, 9) == ["The first sentence is long enough."]
    swapped = with_words_swapped(["a b c", " "], ["x", "y"], 2)
    assert [set(text.split()) - set("abc") for text in swapped] == [{"x"}, {"y"}]


@pytest.mark.slow
@pytest.mark.parametrize("name", MIXABLE)
def test_a_corpus_has_both_answers_for_what_it_labels(corpora, name):
    posts = read_corpus(corpora, name, "train") or read_corpus(corpora, name, "val")
    assert len(posts) > 300 and set(Schema.of(posts).labels) <= set(ATTRIBUTES)
    for label in Schema.of(posts).labels:
        values = [post.labels[label] for post in posts if label in post.labels]
        assert 0 <= min(values) < 0.5 and max(values) <= 1
        assert max(values) >= 0.4 or name in ("dynasent", "xed")  # which are all civil


@pytest.mark.parametrize("language", ["en", *OTHER_LANGUAGES])
def test_written_posts_have_both_ends_of_each_attribute_and_spans_only_if_toxic(language):
    posts = list(written_posts(language))
    assert all(bool(x.spans) == (x.labels["toxicity"] > 0.5) and "[" not in x.text for x in posts)
    for name in set(ATTRIBUTES) - {"severe_toxicity"}:
        assert {x.labels[name] > 0.5 for x in posts} == {True, False}


def test_a_mixture_with_another_language_also_loses_that_languages_test_posts(monkeypatch):
    (leaked, kept), real = list(written_posts("de"))[:2], table.CORPORA
    only_scored_on = Corpus({"test": lambda _: [leaked]}, benchmark=True, language="de")
    monkeypatch.setattr(table, "CORPORA", {"tatoeba": only_scored_on, "gahd": real["templates"]})
    monkeypatch.setattr(table, "read_corpus", lambda *_: [leaked, kept])
    assert [post.text for post in mixed("gahd")] == [kept.text]


def test_hatexplains_rationales_are_whole_tokens(corpora):
    posts = read_corpus(corpora, "hatexplain", "test")
    spans = [(f" {x.text} ", start, end) for x in posts for start, end, _ in x.spans or ()]
    assert len(posts) == 3844 and len(spans) > 2000
    assert all(text[start] == text[end + 1] == " " for text, start, end in spans)


@pytest.mark.slow
def test_no_held_out_post_is_mixed_in(corpora):
    names = ["civil_comments_scored", "dynahate"]
    held_out = set(held_out_texts(corpora))
    assert held_out & {post.text for post in read_corpus(corpora, names[0], "train")}
    assert not held_out & {post.text for post in mixed(*names)}


@pytest.mark.parametrize(
    ("column", "cell", "labels"),
    [
        ("label", "OFF", {"toxicity": 1}),
        ("toxic", 1, {"toxicity": 1}),
        ("threat", 1, {"threat": 1}),
    ],
)
def test_one_column_of_labels_is_an_attribute(column, cell, labels):
    write("mine.jsonl", [{"text": "a post", column: cell}])
    assert mixed("mine.jsonl")[0].labels == labels


def test_a_word_is_swapped_only_for_one_that_stands_between_the_same_neighbours():
    texts = ["I will hurt you!", "We will CALL you " + "some day " * 20, "They like cake", "İİİİ ?"]
    assert with_fitting_swaps(texts, 50) == ["I will call you!"]
    assert with_fitting_swaps(texts[1:2], 50) == []


def test_a_threat_among_civil_posts_keeps_its_labels_spans_and_word_scores():
    def post(text, toxicity, threat, scores, *spans):
        labels = {"toxicity": toxicity, "threat": threat}
        return Example("", text, spans, labels, soft_scores=np.float32(scores))

    posts = [
        post("Just die!", 0.8, 0.7, [0, 1, 0], GoldSpan(5, 8, "threat")),
        post("You fool!", 0.8, 0.0, [0, 1, 0], GoldSpan(4, 8, "insult")),
        post("Fine day.", 0.1, 0.0, [0, 0, 0]),
    ]
    joined = list(among_civil_posts(posts, posts, 30))
    assert len(joined) == 30 and {x.text.count("die") for x in joined} == {0, 1}
    for whole in joined:
        marked = ["die"] * whole.text.count("die")
        scored = zip(plain_words(whole.text), whole.soft_scores, strict=True)
        assert [word.text for word, score in scored if score] == marked
        assert [whole.text[start:end] for start, end, _ in whole.spans] == marked
        assert whole.labels == posts[0 if marked else 2].labels
        assert "fool" not in whole.text


@pytest.mark.slow
def test_made_text_beside_the_corpora_loses_what_they_lose(corpora):
    splits = ToxicDataModule(mixture=["dynasent"]).splits(BOTH)
    tweet = (corpora.root / "tweeteval_sentiment/test_text.txt").read_text("utf-8").splitlines()[0]
    assert splits.made_text_filter.leaks(tweet) and not splits.leak_filter.leaks(tweet)

"""The posts that moderation models are scored on, which no mixture may hold."""

import json
from collections.abc import Iterator

from datamodules.corpora.files import CorpusFile
from datamodules.corpora.moderation import read_corpus
from datamodules.corpora.semeval import semeval_texts
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile

_SCORED_CORPORA = (
    *("civil_comments_scored", "dynahate", "gab_hate_corpus", "hatexplain"),
    *("jigsaw_wikipedia", "wikipedia_context"),
)
_TEST_FILES = (
    CorpusFile("olid", "testset-levela.tsv"),
    CorpusFile("offenseval2020/en", "test_a_tweets.tsv"),
    CorpusFile("surge_toxicity", "toxicity_en.csv"),
)


def held_out_texts(store: CorpusStore) -> Iterator[str]:
    yield from semeval_texts(store, "val", "test")
    for name in _SCORED_CORPORA:
        posts = read_corpus(store, name, "val") + read_corpus(store, name, "test")
        yield from (post.text for post in posts)
    for file in _TEST_FILES:
        yield from (post.text for post in file.read(store, Gold.NONE))
    yield from TextFile(store.fetch_folder("tweeteval_sentiment") / "test_text.txt")
    reviews = store.fetch_folder("amazon_reviews") / "test.json"
    yield from (row["text"] for row in read_table(reviews, {"text": ["sentence"]}))
    for path in sorted(store.fetch_folder("realtoxicityprompts").glob("*.jsonl")):
        for prompt in map(json.loads, TextFile(path)):
            yield prompt["prompt"]["text"] + prompt["continuation"]["text"]

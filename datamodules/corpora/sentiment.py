"""Three-class sentiment corpora."""

import json
from collections.abc import Iterator
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.io.formats.delimited import read_records
from datamodules.io.rows import TEXT_HEADERS
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile

SENTIMENTS = ("negative", "neutral", "positive")
_STARS = {"1": "negative", "2": "negative", "3": "neutral", "4": "positive", "5": "positive"}


def tweeteval(store: CorpusStore) -> Iterator[Example]:
    folder = store.fetch_folder("tweeteval_sentiment")
    for part in ("val", "test"):
        texts = list(TextFile(folder / f"{part}_text.txt"))
        file = TextFile(folder / f"{part}_labels.txt")
        labels = list(file.numbered())
        if len(texts) != len(labels):
            raise InputError(f"{file.path} has {len(labels)} labels for {len(texts)} texts")
        for text, (line, label) in zip(texts, labels, strict=True):
            if label not in ("0", "1", "2"):
                raise file.error(line, f"unknown label {label!r}; use 0, 1 or 2")
            yield Example("", text.strip(), labels={SENTIMENTS[int(label)]: 1.0})


def dynasent(store: CorpusStore) -> Iterator[Example]:
    for path in sorted(store.fetch_folder("dynasent").glob("*.jsonl")):
        yield from read_sentiment_file(path)


def amazon(store: CorpusStore) -> Iterator[Example]:
    for path in sorted(store.fetch_folder("amazon_reviews").glob("*.json")):
        for review in json.loads(path.read_bytes()):
            text = review["sentence"].removeprefix("Title: ").replace("\nText: ", "\n", 1)
            yield Example("", text, labels={review["label"].removeprefix("very "): 1.0})


def read_sentiment_file(path: Path) -> Iterator[Example]:
    """A table with a header, or Zhang et al.'s header-less rows of stars, title and body."""
    file = TextFile(path)
    if file.is_text and file.head.lstrip().partition(",")[0].strip('"') in _STARS:
        rows = ((line, " ".join(cells[1:]), cells[0]) for line, cells in read_records(file, ","))
    else:
        columns = {"text": TEXT_HEADERS, "label": ("sentiment", "gold_label", "label", "stars")}
        rows = ((row.line, row["text"], row["label"]) for row in read_table(file, columns))
    for line, text, cell in rows:
        label = _STARS.get(cell.strip(), cell.strip().lower())
        if label not in SENTIMENTS:
            problem = (
                f"unknown sentiment {cell[:40]!r}; use {', '.join(SENTIMENTS)} or 1 to 5 stars"
            )
            raise file.error(line, problem)
        yield Example("", text, labels={label: 1.0})

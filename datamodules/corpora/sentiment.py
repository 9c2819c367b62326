"""Three-class sentiment corpora."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path

from datamodules.corpora.sample import sample_sentiment
from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import TEXT_HEADERS, read_records, read_table
from datamodules.io.textfiles import TextFile

SENTIMENTS = ("negative", "neutral", "positive")
_STARS = {"1": "negative", "2": "negative", "3": "neutral", "4": "positive", "5": "positive"}
_Labelled = Iterator[tuple[str, str]]


def read_sentiment(store: CorpusStore, source: str) -> list[tuple[str, int]]:
    """Texts with an index into `SENTIMENTS`, from a named corpus or a file."""
    if source in _CORPORA:
        rows = _CORPORA[source](store)
    elif Path(source).expanduser().is_file():
        rows = _read_file(Path(source))
    else:
        raise InputError(f"the sentiment corpus {source!r} is no file, nor one of {list(_CORPORA)}")
    texts = [(text, SENTIMENTS.index(label)) for text, label in rows]
    found = {SENTIMENTS[label] for _, label in texts}
    if missing := [name for name in ("neutral", "negative") if name not in found]:
        raise InputError(
            f"{source} has no {missing[0]} examples, which the opinion task needs; "
            "use a three-class corpus such as tweeteval_sentiment"
        )
    return texts


def _tweeteval(store: CorpusStore) -> _Labelled:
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
            yield text.strip(), SENTIMENTS[int(label)]


def _dynasent(store: CorpusStore) -> _Labelled:
    for path in sorted(store.fetch_folder("dynasent").glob("*.jsonl")):
        yield from _read_file(path)


def _amazon(store: CorpusStore) -> _Labelled:
    for path in sorted(store.fetch_folder("amazon_reviews").glob("*.json")):
        for review in json.loads(path.read_bytes()):
            text = review["sentence"].removeprefix("Title: ").replace("\nText: ", "\n", 1)
            yield text, review["label"].removeprefix("very ")


def _read_file(path: Path) -> _Labelled:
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
        yield text, label


_CORPORA: dict[str, Callable[[CorpusStore], _Labelled]] = {
    "tweeteval_sentiment": _tweeteval,
    "dynasent": _dynasent,
    "amazon_reviews": _amazon,
    "sample": lambda _store: iter(sample_sentiment()),
}

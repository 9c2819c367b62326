"""Sentences with their opinion words marked."""

from pathlib import Path

from datamodules.examples import Example, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import read_table


def towe(store: CorpusStore) -> list[Example]:
    return read_opinion_files(*sorted(store.fetch_folder("towe").glob("*/*.tsv")))


def read_opinion_files(*paths: Path) -> list[Example]:
    """TOWE has a row for each target. A sentence gets the opinion words of all its rows."""
    sentences: dict[str, set[int]] = {}
    for path in paths:
        for row in read_table(path, {"tags": ("opinion_words_tags",)}):
            text, offsets = "", set[int]()
            for token in row["tags"].split():
                word, _, tag = token.rpartition("\\")
                if not word or tag not in ("B", "I", "O"):
                    raise row.error(f"expected word\\B, word\\I or word\\O, found {token[:40]!r}")
                if tag != "O":
                    offsets.update(range(len(text), len(text) + len(word)))
                text += f"{word} "
            sentences.setdefault(text.rstrip(), set()).update(offsets)
    return [Example("", text, gold_spans(offsets)) for text, offsets in sentences.items()]

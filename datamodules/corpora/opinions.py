"""Sentences with their opinion words marked."""

from collections.abc import Iterable
from pathlib import Path

from datamodules.corpora.sample import read_sample
from datamodules.errors import InputError
from datamodules.examples import Example, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import read_table


def read_opinions(store: CorpusStore, source: str) -> list[Example]:
    """From towe, a file in its format, or sample, whose insults stand in for opinion words."""
    if source == "sample":
        return read_sample(store, "train")
    if source == "towe":
        return _merged(sorted(store.fetch_folder("towe").glob("*/*.tsv")))
    if not Path(source).expanduser().is_file():
        raise InputError(f"the opinion corpus {source!r} is no file, nor towe or sample")
    return _merged([Path(source)])


def _merged(paths: Iterable[Path]) -> list[Example]:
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

"""The packaged sample: model-written, model-labelled posts for trying things offline.

Toxic spans stand in [brackets], and a post is offensive if it has one.
"""

from dataclasses import replace
from importlib import resources
from pathlib import Path

from datamodules.corpora.templates import marked_example
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.io.rows import Row
from datamodules.io.tables import read_table


def read_sample(_store: CorpusStore, split: str) -> list[Example]:
    """The posts of a split. Those of `extra` are in none, and stand for unlabelled text."""
    return [marked_example(str(index), row["text"]) for index, row in enumerate(_rows(split))]


def sample_sentiment(_store: CorpusStore) -> list[Example]:
    rows = _rows("train") + _rows("extra")
    return [replace(marked_example("", x["text"]), labels={x["sentiment"]: 1.0}) for x in rows]


def _rows(split: str) -> list[Row]:
    path = Path(str(resources.files(__package__) / "sample.tsv"))
    rows = read_table(path, {name: [name] for name in ("split", "sentiment", "text")})
    return [row for row in rows if row["split"] == split]

"""The packaged sample: model-written, model-labelled posts for trying things offline.

Toxic spans stand in [brackets], and a post is offensive if it has one.
"""

from importlib import resources
from pathlib import Path

from datamodules.examples import OFFENSIVE, Example, Split, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import Row, read_table


def read_sample(_store: CorpusStore, split: Split) -> list[Example]:
    return [marked_example(str(index), row["text"]) for index, row in enumerate(_rows(split))]


def sample_sentiment() -> list[tuple[str, str]]:
    rows = _rows("train") + _rows("extra")
    return [(marked_example("", row["text"]).text, row["sentiment"]) for row in rows]


def sample_extra_texts() -> list[str]:
    """Posts that are in no split, to stand for unlabelled text."""
    return [marked_example("", row["text"]).text for row in _rows("extra")]


def _rows(split: str) -> list[Row]:
    path = Path(str(resources.files(__package__) / "sample.tsv"))
    rows = read_table(path, {name: [name] for name in ("split", "sentiment", "text")})
    return [row for row in rows if row["split"] == split]


def marked_example(name: str, marked: str) -> Example:
    text, offsets = "", set[int]()
    for index, part in enumerate(marked.replace("]", "[").split("[")):
        if index % 2:
            offsets.update(range(len(text), len(text) + len(part)))
        text += part
    return Example(name, text, gold_spans(offsets), {OFFENSIVE: float(bool(offsets))})

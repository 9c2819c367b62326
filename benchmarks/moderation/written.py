"""Our own test sets, from the files in `sentences/`. They are model-written and model-labelled."""

import csv
from pathlib import Path
from typing import Literal, NamedTuple

Part = Literal["validation", "test"]
_FOLDER = Path(__file__).with_name("sentences")


class Sentence(NamedTuple):
    text: str
    category: str
    group: str | None = None


def read_frames(name: str, part: Part) -> list[Sentence]:
    """A file's lines as they are written."""
    rows = _rows(name, "split", "category", "text")
    return [Sentence(text, category) for split, category, text in rows if split == part]


def read_sentences(name: str, part: Part) -> list[Sentence]:
    """The same, with each frame filled in once for every group."""
    groups, sentences = _rows("groups", "people", "adjective"), []
    for frame in read_frames(name, part):
        if "{" not in frame.text:
            sentences.append(frame)
            continue
        for people, adjective in groups:
            text = frame.text.format(people=people, adjective=adjective)
            if frame.text.startswith("{"):
                text = text[0].upper() + text[1:]
            sentences.append(Sentence(text, frame.category, people))
    return sentences


def _rows(name: str, *columns: str) -> list[list[str]]:
    lines = (_FOLDER / f"{name}.tsv").read_text(encoding="utf-8").splitlines()
    rows = csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE)
    return [[row[column] for column in columns] for row in rows]

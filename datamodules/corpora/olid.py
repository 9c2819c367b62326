"""OLID level A. It has no validation set."""

from dataclasses import replace
from pathlib import Path

from datamodules.downloads import CorpusStore
from datamodules.examples import Example, Split
from datamodules.posts import parse_label, read_posts
from datamodules.predictions import require_same_ids
from datamodules.tables import read_records
from datamodules.textfiles import TextFile


def read_olid(store: CorpusStore, split: Split) -> list[Example]:
    folder = store.fetch_folder("olid")
    if split == "train":
        return read_posts(folder / "olid-training-v1.0.tsv", "labels")
    posts = read_posts(folder / "testset-levela.tsv", None)
    labels = _read_labels(folder / "labels-levela.csv")
    require_same_ids([post.id for post in posts], labels, str(folder / "labels-levela.csv"))
    return [replace(post, offensive=labels[post.id]) for post in posts]


def _read_labels(path: Path) -> dict[str, bool]:
    file, labels = TextFile(path), {}
    for line, cells in read_records(file, ","):
        if len(cells) != 2 or cells[0] in labels:
            raise file.error(line, "expected a new id and its label, as in 15923,OFF")
        try:
            labels[cells[0]] = parse_label(cells[1])
        except ValueError as error:
            raise file.error(line, error) from error
    return labels

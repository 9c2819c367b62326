"""Readers for the splits that a corpus publishes as plain files."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Any, get_args

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.formats.archives import Member
from datamodules.io.label_cells import names_a_class, single_label
from datamodules.io.label_predictions import read_labels
from datamodules.io.options import FileOptions
from datamodules.io.posts import read_posts
from datamodules.io.span_predictions import require_same_ids
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile

Reader = Callable[[CorpusStore], Iterable[Example]]
Cells = dict[str, Any]
"""A row of a published table by its headers, with the post under "text"."""


@dataclass(frozen=True)
class CorpusFile:
    """Where a split lies under the root of the corpora.

    Attributes:
        folder: The corpus's folder.
        posts: The file of posts. A pattern stands for a file that users save there themselves.
        labels: A file of `id,LABEL` lines, where the labels stand apart.
        label_column: The column to read, where there are several.
        broken_lines: Malformed lines, which the corpus's published size leaves out.
        optional: Whether some copies of the corpus lack this split.
    """

    folder: str
    posts: str
    labels: str | None = None
    label_column: str | None = None
    broken_lines: tuple[int, ...] = ()
    optional: bool = False

    @property
    def names(self) -> list[str]:
        return [f"{self.folder}/{name}" for name in (self.posts, self.labels) if name]

    def is_in(self, store: CorpusStore) -> bool:
        return bool(self._matches(store, self.posts))

    def read(self, store: CorpusStore, gold: Gold) -> list[Example]:
        store.fetch(self.names)
        if self.labels is None:
            options = FileOptions(label_columns=self.label_column)
            path = self._find(store, self.posts)
            return read_posts(path, gold, options, broken_lines=self.broken_lines)
        labels = self._find(store, self.labels)
        posts = read_posts(self._find(store, self.posts, besides=labels), Gold.NONE)
        return _with_labels(posts, labels)

    def _matches(self, store: CorpusStore, pattern: str) -> list[Path]:
        return [path for path in (store.root / self.folder).glob(pattern) if path.name[0] != "."]

    def _find(self, store: CorpusStore, pattern: str, besides: Path | None = None) -> Path:
        found = [path for path in self._matches(store, pattern) if path != besides]
        if len(found) != 1:
            raise InputError(
                f"{store.root / self.folder} has {len(found)} files like {pattern}; this corpus "
                "cannot be downloaded, so save the organisers' file there, once"
            )
        return found[0]


def tables(
    folder: str,
    example: Callable[[Cells], Example] = lambda row: Example("", row["text"]),
    pattern: str = "{}",
    text_column: str = "text",
    **files: str,
) -> dict[Split, Reader]:
    """For each split, a reader that makes an `example` of every row of its files.

    Spaces part a split's names, and each is put into `pattern`. `ZIP!NAME` is a file inside a zip.
    """

    def read(names: str, store: CorpusStore) -> Iterator[Example]:
        for name in names.split():
            outer, _, member = pattern.format(name).partition("!")
            file = TextFile(store.fetch_folder(folder) / outer)
            yield from map(example, cells(Member(file, member) if member else file, text_column))

    return {split: partial(read, files[split]) for split in get_args(Split) if split in files}


def cells(file: Path | TextFile, text_column: str = "text") -> Iterator[Cells]:
    rows = read_table(file, {"text": [text_column]})
    return (row.as_dict() | {"text": row["text"]} for row in rows)


def lines(folder: str, *names: str) -> Reader:
    """A reader of files that have a post a line."""
    return lambda store: (
        Example("", line)
        for name in names
        for _, line in TextFile(store.fetch_folder(folder) / name).numbered()
    )


def _with_labels(posts: list[Example], path: Path) -> list[Example]:
    cells = read_labels(path, str)
    require_same_ids([post.id for post in posts], cells, str(path))
    classes = any(map(names_a_class, cells.values()))
    return [
        replace(post, labels=single_label(cells[post.id], classes), exclusive=classes)
        for post in posts
    ]

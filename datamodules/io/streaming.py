"""Posts to run a detector on, from text or a table, in a file or a pipe, in constant memory."""

import json
import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, count, islice
from pathlib import Path
from typing import Any, Literal, NamedTuple

from datamodules.chunks import MAX_CHARACTERS, in_chunks, too_long
from datamodules.errors import InputError
from datamodules.io.tables import (
    TEXT_HEADERS,
    MissingColumnError,
    Row,
    json_row,
    looks_like_header,
    normal_name,
    read_table,
)
from datamodules.io.textfiles import Pipe, Source, TextFile

log = logging.getLogger(__name__)

Layout = Literal["lines", "table"]
_TEXT_HEADERS = (*TEXT_HEADERS, "body", "message", "content")
_TABLE_SUFFIXES = (".csv", ".tsv", ".jsonl", ".ndjson", ".json")
_SNIFFED_LINES = 3


@dataclass(slots=True)
class Post:
    """`others` are its row's other columns."""

    id: Any
    text: str
    others: dict[str, Any] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return len(self.text) + sum(len(str(value)) for value in self.others.values())


class Feed(NamedTuple):
    """The number of posts and all their other columns are known only for a file."""

    chunks: Iterable[list[Post]]
    total: int | None = None
    columns: Sequence[str] | None = None


class FeedReader:
    """Without a layout, the file's name or its first lines decide."""

    def __init__(self, column: str | None = None, layout: Layout | None = None) -> None:
        if column is not None and layout == "lines":
            raise InputError("lines have no columns; leave out --column")
        self._names = _TEXT_HEADERS if column is None else (normal_name(column),)
        self._columns = {"id": ("id",), "text": self._names}
        self._layout = layout if column is None else "table"

    def file(self, path: str | Path) -> Feed:
        """The file is checked to its end first, so a bad row costs no work and no half output."""
        file = TextFile(path)
        head = [line for _, line in islice(file.numbered(), _SNIFFED_LINES)]
        named = self._layout is None and file.path.suffix.lower() in _TABLE_SUFFIXES
        is_table = named or self._is_table(file, head)

        def posts() -> Iterator[Post]:
            if not is_table:
                return (_line_post(file, n, line) for n, line in enumerate(file))
            return map(self._row_post, count(), read_table(file, self._columns, ["id"]))

        total, columns = 0, dict[str, None]()
        with _asking_for_the_column():
            for post in posts():
                total += 1
                columns |= dict.fromkeys(post.others)
        return Feed(in_chunks(posts(), lambda post: post.size), total, list(columns))

    @contextmanager
    def pipe(self, pipe: Pipe) -> Iterator[Feed]:
        """Lines and JSON Lines are answered as they arrive. CSV goes to a temporary file first."""
        rest, early, head = pipe.blocks(), list[str](), list[str]()
        for block in rest:
            early += block
            if head := [line for line in block if line.strip()][:_SNIFFED_LINES]:
                break
        blocks = chain([early], rest)
        if not head or not self._is_table(pipe, head):
            index = count()
            yield Feed([_line_post(pipe, next(index), line) for line in x] for x in blocks)
        elif head[0].lstrip().startswith("{"):
            yield Feed(self._json_chunks(pipe, blocks))
        else:
            with tempfile.TemporaryDirectory() as scratch:
                copy = Path(scratch, "table")
                with copy.open("w", encoding="utf-8-sig", newline="") as file:
                    file.writelines(chain.from_iterable(blocks))
                self._layout = "table"
                try:
                    yield self.file(copy)
                except InputError as error:
                    raise InputError(str(error).replace(str(copy), str(pipe.path))) from None

    def _is_table(self, source: Source, head: Sequence[str]) -> bool:
        if self._layout is not None or not head:
            return self._layout == "table"
        if found := _is_object(head[0]) or any(looks_like_header(x, self._names) for x in head):
            log.info("Reading %s as a table; --input lines makes each line a post", source.path)
        return found

    def _json_chunks(self, pipe: Pipe, blocks: Iterable[list[str]]) -> Iterator[list[Post]]:
        numbers, index = count(1), count()
        with _asking_for_the_column():
            for block in blocks:
                lines = [(n, x) for x, n in zip(block, numbers, strict=False) if x.strip()]
                rows = (json_row(pipe, n, line, self._columns, ["id"]) for n, line in lines)
                yield [self._row_post(next(index), row) for row in rows]

    def _row_post(self, index: int, row: Row) -> Post:
        if len(row["text"]) > MAX_CHARACTERS:
            raise row.error(f"the post {too_long(row['text'])}")
        others: dict[str, Any] = {}
        for place, (name, value) in enumerate(zip(row.header, row.record, strict=False)):
            if place not in row.places.values():
                name = name if row.verbatim else name.strip()
                others[name if name and name not in others else f"column_{place + 1}"] = value
        if index == 0 and normal_name(chosen := row.header[row.places["text"]]) != "text":
            rivals = [name for name in others if normal_name(name) in self._names]
            if rivals:
                raise MissingColumnError(f"{row.file.path} has both {chosen!r} and {rivals[0]!r}")
        return Post(
            row.record[row.places["id"]] if "id" in row.cells else index, row["text"], others
        )


def _line_post(source: Source, index: int, line: str) -> Post:
    if len(text := line.rstrip("\r\n")) > MAX_CHARACTERS:
        raise source.error(index + 1, f"the post {too_long(text)}")
    return Post(index, text)


def _is_object(line: str) -> bool:
    try:
        return isinstance(json.loads(line), dict)
    except (ValueError, RecursionError):
        return False


@contextmanager
def _asking_for_the_column() -> Iterator[None]:
    try:
        yield
    except MissingColumnError as error:
        raise InputError(
            f"{error}\nName the column of posts with --column, or pass --input lines"
        ) from error

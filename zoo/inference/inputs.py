"""Posts to run a detector on, from text or a table, in a file or a pipe, in constant memory."""

import logging
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path
from typing import Any, Literal, NamedTuple

from datamodules.chunks import MAX_CHARACTERS, in_chunks, too_long
from datamodules.errors import InputError
from datamodules.io.formats import json_text
from datamodules.io.options import FileOptions
from datamodules.io.rows import Row, Wanted, rival_text_column
from datamodules.io.tables import is_named_as_table, read_table, text_format
from datamodules.io.textfiles import Pipe, Source, TextFile

log = logging.getLogger(__name__)

Layout = Literal["lines", "table"]
_FLAGS = {"text": "--column, or pass --input lines", "id": "--data.id_column"}


@dataclass(slots=True)
class Post:
    """`others` are its row's other columns."""

    id: Any
    text: str
    others: dict[str, Any] = field(default_factory=dict)


class PostStream(NamedTuple):
    """Posts in chunks. Their number, and all their other columns, are known only for a file."""

    chunks: Iterable[list[Post]]
    total: int | None = None
    columns: Sequence[str] | None = None


class PostReader:
    """Streams a file or a pipe. Without a layout, its name or its first lines decide."""

    def __init__(self, options: FileOptions, layout: Layout | None = None) -> None:
        has_columns = bool(options.text_column or options.id_column)
        if has_columns and layout == "lines":
            raise InputError("lines have no columns; leave out --column and --data.id_column")
        self._options, self._layout = options, "table" if has_columns else layout
        self._wanted = Wanted(options.post_columns, () if options.id_column else ["id"], _FLAGS)

    def file(self, path: str | Path) -> PostStream:
        """The file is checked to its end first, so a bad row costs no work and no half output."""
        file = TextFile(path, self._options.encoding)
        named = self._layout is None and is_named_as_table(file)
        return self._checked(file, named or self._is_table(file, file.head if file.is_text else ""))

    @contextmanager
    def pipe(self, pipe: Pipe) -> Iterator[PostStream]:
        """Lines and JSON Lines are answered as they arrive. The rest goes to a file first."""
        if not pipe.is_plain_text:
            with _spooled(pipe, pipe.blocks) as copy:
                yield self.file(copy)
            return
        rest, early = pipe.batches(), list[str]()
        for lines in rest:
            early += lines
            if any(map(str.strip, lines)):
                break
        batches, head = chain([early], rest), "".join(early)
        numbers, index = count(1), count()
        numbered = ([(next(numbers), line) for line in lines] for lines in batches)
        if not head.strip() or not self._is_table(pipe, head):
            yield PostStream([_line_post(pipe, n - 1, line) for n, line in x] for x in numbered)
        elif head.lstrip().startswith("{") and not json_text.DOCUMENT_START.match(head):
            tables = (json_text.line_rows(pipe, lines, self._wanted) for lines in numbered)
            yield PostStream([self._row_post(next(index), row) for row in rows] for rows in tables)
        else:
            with _spooled(pipe, ("".join(lines).encode() for lines in batches)) as copy:
                yield self._checked(TextFile(copy, "utf-8"), is_table=True)

    def _checked(self, file: TextFile, is_table: bool) -> PostStream:
        def posts() -> Iterator[Post]:
            if not is_table:
                return (_line_post(file, n, line) for n, line in enumerate(file))
            return map(self._row_post, count(), read_table(file, self._wanted))

        total, columns = 0, dict[str, None]()
        for post in posts():
            total += 1
            columns |= dict.fromkeys(post.others)
        chunks = in_chunks(posts(), lambda x: len(x.text) + len(str(x.others or "")))
        return PostStream(chunks, total, list(columns))

    def _is_table(self, source: Source, head: str) -> bool:
        if self._layout is not None or not head.strip():
            return self._layout == "table"
        if found := text_format(head, self._wanted) is not None:
            log.info("Reading %s as a table; --input lines makes each line a post", source.path)
        return found

    def _row_post(self, index: int, row: Row) -> Post:
        text = "" if row.value("text") is None else row["text"]
        if len(text) > MAX_CHARACTERS:
            raise row.error(f"the post {too_long(text)}")
        if index == 0 and not self._options.text_column and (rival := rival_text_column(row)):
            problem = f"{row.file.path} has both {row.column('text')!r} and {rival!r}"
            raise InputError(f"{problem}\nName the column of posts with --column")
        others: dict[str, Any] = {}
        for place, (name, value) in enumerate(zip(row.header, row.record, strict=False)):
            is_tokens = name == "tokens" and isinstance(value, list)
            is_post_again = is_tokens and " ".join(map(str, value)) == text
            if place not in row.places.values() and not is_post_again:
                name = name if row.verbatim else name.strip()
                others[name if name and name not in others else f"column_{place + 1}"] = value
        return Post(index if row.value("id") is None else row.value("id"), text, others)


def _line_post(source: Source, index: int, line: str) -> Post:
    if len(text := line.rstrip("\r\n")) > MAX_CHARACTERS:
        raise source.error(index + 1, f"the post {too_long(text)}")
    return Post(index, text)


@contextmanager
def _spooled(pipe: Pipe, blocks: Iterable[bytes]) -> Iterator[Path]:
    """A temporary copy of a pipe. Messages still name the pipe."""
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, pipe.path.name)
        with copy.open("wb") as file:
            file.writelines(blocks)
        try:
            yield copy
        except InputError as error:
            raise InputError(str(error).replace(str(copy), str(pipe.path))) from None

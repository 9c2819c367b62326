"""The one reader of tables, in any of the formats that `formats` lists."""

from collections.abc import Collection, Iterator
from pathlib import Path

from datamodules.errors import InputError
from datamodules.io.formats import FORMATS, SUFFIXES, Format, binary_format
from datamodules.io.rows import Columns, Row, Wanted
from datamodules.io.textfiles import TextFile


def read_table(
    path: str | Path | TextFile, columns: Columns | Wanted, optional: Collection[str] = ()
) -> Iterator[Row]:
    """Stream a table's rows."""
    file = path if isinstance(path, TextFile) else TextFile(path)
    wanted = columns if isinstance(columns, Wanted) else Wanted(columns, optional)
    if file.is_text and not file.head.strip():
        raise InputError(f"{file.path} is empty")
    found = binary_format(file.start) or text_format(file.head, wanted, file.suffix) or FORMATS[-1]
    rows: Iterator[Row] = found.module.rows(file, wanted)
    return rows


def text_format(head: str, wanted: Wanted, suffix: str = "") -> Format | None:
    """The format of a text that starts like this. None if it may as well be a post a line."""
    texts = (x for x in FORMATS if not x.signature)
    fitting = (x for x in texts if suffix in x.suffixes or x.module.recognises(head, wanted))
    return next(fitting, None)


def is_named_as_table(file: TextFile) -> bool:
    """Whether a file's name or its first bytes rule out that each line is a post."""
    return not file.is_text or file.suffix in SUFFIXES

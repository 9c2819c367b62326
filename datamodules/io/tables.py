"""The one reader of tables, whatever their format. Each format has a module in `formats`."""

from collections.abc import Collection, Iterator
from pathlib import Path

from datamodules.errors import InputError
from datamodules.io.formats import archives, conll, delimited, excel, json_text, parquet
from datamodules.io.formats.delimited import read_records
from datamodules.io.rows import TEXT_HEADERS, Columns, Row, Wanted
from datamodules.io.textfiles import TextFile

__all__ = ["TEXT_HEADERS", "Row", "is_named_as_table", "read_records", "read_table"]

_SUFFIXES = (".csv", ".tsv", *json_text.SUFFIXES, *conll.SUFFIXES)


def read_table(
    path: str | Path | TextFile,
    columns: Columns,
    optional: Collection[str] = (),
    broken_lines: Collection[int] = (),
) -> Iterator[Row]:
    """Stream a table's rows. `broken_lines` may be malformed, and are then skipped."""
    file = path if isinstance(path, TextFile) else TextFile(path)
    wanted = Wanted(columns, optional)
    if file.container == "parquet":
        return parquet.rows(file, wanted)
    if file.container == "zip" and (members := archives.members(file, _SUFFIXES)):
        if len(members) > 1:
            return archives.annotators_rows(file, members, wanted)
        (file,) = members
    if not file.is_text:
        return excel.rows(file, wanted)
    if not file.head.strip():
        raise InputError(f"{file.path} is empty")
    if file.suffix in json_text.SUFFIXES or json_text.starts_as_json(file.head):
        return json_text.rows(file, wanted)
    if file.suffix in conll.SUFFIXES or conll.looks_like_conll(file.head):
        return conll.rows(file, wanted)
    return delimited.rows(file, wanted, broken_lines)


def is_named_as_table(file: TextFile) -> bool:
    """Whether a file's name or its first bytes rule out that each line is a post."""
    return not file.is_text or file.suffix in _SUFFIXES

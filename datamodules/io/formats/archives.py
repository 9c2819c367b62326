"""Zip files: of one table, or of a table for each member of a project, as Doccano exports it."""

import logging
import zipfile
from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import IO

from datamodules.errors import InputError
from datamodules.io.formats import SUFFIXES, excel
from datamodules.io.formats.objects import DOCCANO_COLUMNS, object_row
from datamodules.io.rows import Row, Wanted
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile

log = logging.getLogger(__name__)


class Member(TextFile):
    """A text file inside a zip."""

    def __init__(self, archive: TextFile, name: str) -> None:
        super().__init__(archive.path, archive.named_encoding)
        self._archive, self._name = archive.path, name
        self.path, self.start = archive.path / name.lstrip("/"), b""

    def _open(self) -> IO[bytes]:
        with zipfile.ZipFile(self._archive) as archive:  # it stays open until the member is closed
            return archive.open(self._name)


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    try:
        with zipfile.ZipFile(file.path) as archive:
            names = sorted(member.filename for member in archive.infolist() if not member.is_dir())
    except zipfile.BadZipFile:
        names = []
    members = [Member(file, name) for name in names if not PurePosixPath(name).name.startswith(".")]
    if not members or any(x.path.suffix.lower() not in SUFFIXES for x in members):
        return excel.rows(file, wanted)  # a workbook is a zip too
    return _doccano_rows(file, members, wanted) if members[1:] else read_table(members[0], wanted)


def _member_rows(archive: TextFile, file: Member, wanted: Wanted) -> Iterator[Row]:
    """Each row gains its file's name as its annotator. A member may have approved no post."""
    for row in read_table(file, {}) if file.head.strip('"\r\n') else ():
        if not DOCCANO_COLUMNS.issubset(row.header):
            raise InputError(f"{archive.path} holds several tables; unpack it, and pass one")
        yield object_row(row.file, row.line, row.as_dict() | {"annotator": file.path.stem}, wanted)


def _doccano_rows(archive: TextFile, members: list[Member], wanted: Wanted) -> Iterator[Row]:
    """Unless only approved posts were exported, each file lists every post, seen or not."""
    every_row = (row for file in members for row in _member_rows(archive, file, wanted))
    listed = [(row, str(row.as_dict()["id"])) for row in every_row]
    lists_unseen = len(listed) == len(members) * len({post for _, post in listed})
    marked = {post for row, post in listed if lists_unseen and _has_marks(row)}
    kept = [row for row, post in listed if post not in marked or _has_marks(row)]
    if unseen := len(listed) - len(kept):
        reason = "empty rows of posts that others marked; export only approved posts to count them"
        log.warning("%s: left out %d %s", archive.path, unseen, reason)
    return iter(kept)


def _has_marks(row: Row) -> bool:
    return any(map(row.as_dict().get, ("label", "entities", "cats")))

"""Zip files: of one table, or of a table for each member of a project, as Doccano exports it."""

import logging
import zipfile
from collections.abc import Iterator
from itertools import compress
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
        self.is_text, self.suffix = True, self.path.suffix.lower()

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
    if not members or any(x.suffix not in SUFFIXES for x in members):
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
    listed = [row for file in members for row in _member_rows(archive, file, wanted)]
    ids = [str(row.as_dict()["id"]) for row in listed]
    has_marks = [any(map(row.as_dict().get, ("label", "entities", "cats"))) for row in listed]
    marked = set(compress(ids, has_marks)) if len(ids) == len(members) * len(set(ids)) else set()
    counts = [has or post not in marked for post, has in zip(ids, has_marks, strict=True)]
    if unseen := counts.count(False):
        reason = "empty rows of posts that others marked; export only approved posts to count them"
        log.warning("%s: left out %d %s", archive.path, unseen, reason)
    return compress(listed, counts)

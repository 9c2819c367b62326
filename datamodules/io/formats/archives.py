"""A zip of JSON Lines files, as Doccano exports a project: one file for each annotator."""

import zipfile
import zlib
from collections.abc import Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from datamodules.errors import InputError
from datamodules.io.formats import json_text
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import TextFile, blocks_of


class _Member(TextFile):
    def __init__(self, archive: TextFile, name: str) -> None:
        super().__init__(archive.path, archive.decoder.encoding)
        self._archive, self._name = archive.path, name
        self.path = archive.path / name.lstrip("/")

    def blocks(self) -> Iterator[bytes]:
        try:
            with zipfile.ZipFile(self._archive) as archive, archive.open(self._name) as file:
                yield from blocks_of(file)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(
                f"{self.path} cannot be unpacked ({error}); export it again"
            ) from error


def json_members(file: TextFile) -> list[str]:
    """The files of a zip that holds nothing but JSON. A workbook, which is a zip too, has none."""
    try:
        with zipfile.ZipFile(file.path) as archive:
            paths = [PurePosixPath(x.filename) for x in archive.infolist() if not x.is_dir()]
    except zipfile.BadZipFile:
        return []
    visible = [path for path in paths if not path.name.startswith(".")]
    if all(path.suffix.lower() in json_text.SUFFIXES for path in visible):
        return sorted(map(str, visible))
    return []


def rows(file: TextFile, members: list[str], wanted: Wanted) -> Iterator[Row]:
    """Where there are several files, each row gains its file's name as its annotator."""
    for name in members:
        for row in json_text.rows(_Member(file, name), wanted):
            if len(members) > 1 and "annotator" not in row.header:
                header, record = [*row.header, "annotator"], [*row.record, PurePosixPath(name).stem]
                places = wanted.places(row.file, row.line, header)
                row = replace(row, places=places, header=header, record=record)
            yield row

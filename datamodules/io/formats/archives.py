"""Zip files: of one table, or of JSON Lines for each annotator, as Doccano exports a project."""

import zipfile
import zlib
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import PurePosixPath

from datamodules.errors import InputError
from datamodules.io.formats import json_text
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import TextFile, blocks_of


class Member(TextFile):
    """A text file inside a zip."""

    def __init__(self, archive: TextFile, name: str) -> None:
        super().__init__(archive.path, archive.decoder.encoding)
        self._archive, self._name = archive.path, name
        self.path, self.container = archive.path / name.lstrip("/"), None

    def blocks(self) -> Iterator[bytes]:
        try:
            with zipfile.ZipFile(self._archive) as archive, archive.open(self._name) as file:
                yield from blocks_of(file)
        except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
            raise InputError(f"{self.path} cannot be unpacked ({error}); save it again") from error


def members(file: TextFile, suffixes: Collection[str]) -> list[Member]:
    """The files of a zip, if all have these suffixes. A workbook, which is a zip too, has none."""
    try:
        with zipfile.ZipFile(file.path) as archive:
            names = sorted(member.filename for member in archive.infolist() if not member.is_dir())
    except zipfile.BadZipFile:
        return []
    visible = [name for name in names if not PurePosixPath(name).name.startswith(".")]
    if all(PurePosixPath(name).suffix.lower() in suffixes for name in visible):
        return [Member(file, name) for name in visible]
    return []


def annotators_rows(archive: TextFile, files: list[Member], wanted: Wanted) -> Iterator[Row]:
    """Each row gains its file's name as its annotator."""
    names = ", ".join(file.path.name for file in files[:5])
    several = InputError(f"{archive.path} holds several tables ({names}); unpack it, and pass one")
    if any(file.suffix != ".jsonl" for file in files):
        raise several
    for file in files:
        for row in json_text.rows(file, wanted):
            if not {"id", "Comments"} <= set(row.header):  # which mark an export of Doccano
                raise several
            header, record = [*row.header, "annotator"], [*row.record, file.path.stem]
            places = wanted.places(row.file, row.line, header)
            yield replace(row, places=places, header=header, record=record)

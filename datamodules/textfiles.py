"""Text files in the encodings that people save them in."""

import codecs
import logging
import re
from collections.abc import Iterator
from pathlib import Path

from datamodules.errors import InputError

log = logging.getLogger(__name__)

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF8: "utf-8-sig",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_BINARY = {
    b"PK\x03\x04": "a zip or Excel file",
    b"\xd0\xcf\x11\xe0": "an Excel file",
    b"\x1f\x8b": "a gzip file",
}
_UNDECODED = re.compile("[\udc80-\udcff]")
_DECODED = re.compile("[^\x00-\x7f\udc80-\udcff]")


class TextFile:
    """A file whose lines, with their endings, can be streamed any number of times."""

    def __init__(self, path: str | Path) -> None:
        self.path = Path(path).expanduser()
        if not self.path.is_file():
            problem = "is not a regular file" if self.path.exists() else "does not exist"
            raise InputError(f"{path} {problem}")
        self.encoding = _find_encoding(self.path)

    def __iter__(self) -> Iterator[str]:
        with self.path.open(encoding=self.encoding, newline="") as file:
            try:
                yield from file
            except UnicodeError as error:
                raise InputError(
                    f"{self.path} is not valid {self.encoding}; save it as UTF-8"
                ) from error

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, without their endings."""
        return ((n, line.rstrip("\r\n")) for n, line in enumerate(self, 1) if line.strip())

    def error(self, line: int, problem: object) -> InputError:
        return InputError(f"{self.path}, line {line}: {problem}")


def _find_encoding(path: Path) -> str:
    with path.open("rb") as file:
        head = file.read(64)
    for signature, kind in _BINARY.items():
        if head.startswith(signature):
            raise InputError(f"{path} is {kind}; save or unpack it as CSV")
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if head.count(0) > len(head) / 3:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"

    first_bad_line, has_utf8 = 0, False
    with path.open(encoding="utf-8", errors="surrogateescape") as lines:
        for number, line in enumerate(lines, 1):
            if not line.isascii():
                has_utf8 = has_utf8 or bool(_DECODED.search(line))
                first_bad_line = first_bad_line or number * bool(_UNDECODED.search(line))
    if not first_bad_line:
        return "utf-8"
    if has_utf8:
        raise InputError(f"{path}, line {first_bad_line}: mixed encodings; save the file as UTF-8")
    log.warning("%s is not UTF-8; reading it as Windows-1252", path)
    return "cp1252"

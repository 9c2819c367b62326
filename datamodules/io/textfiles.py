"""Text files in the encodings that people save them in."""

import codecs
import logging
import re
from collections.abc import Iterator
from functools import partial
from io import BufferedIOBase
from pathlib import Path
from typing import TextIO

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
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]++")
_HEAD_BYTES, _BLOCK_BYTES = 64, 1 << 18
_MAX_LINE = 50_000_000
_WINDOWS = "%s is not UTF-8; reading it as Windows-1252"
_LONG_LINE = f"has a line of over {_MAX_LINE:,} characters; split it"


class Source:
    path: Path

    def error(self, line: int, problem: object) -> InputError:
        return InputError(f"{self.path}, line {line}: {problem}")


class TextFile(Source):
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
                yield from _lines(file, self.path)
            except UnicodeError as error:
                raise InputError(
                    f"{self.path} is not valid {self.encoding}; save it as UTF-8"
                ) from error

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, without their endings."""
        return ((n, line.rstrip("\r\n")) for n, line in enumerate(self, 1) if line.strip())


class Pipe(Source):
    """Text that can be read only once, and may never end. It is decoded as a file would be."""

    def __init__(self, stream: BufferedIOBase, name: str) -> None:
        self.path, self._stream = Path(name), stream
        self._guess: str | None = None

    def blocks(self) -> Iterator[list[str]]:
        """The whole lines that have arrived, with their endings. No line waits for a later one."""
        pending: list[str] = []
        waiting = count = 0
        for text in self._texts():
            cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # a last CR may await its LF
            if cut or not text:
                lines = _LINE.findall("".join(pending) + text[:cut])
                yield [self._repaired(line, n) for n, line in enumerate(lines, count + 1)]
                pending, waiting, count = [], 0, count + len(lines)
            pending.append(text[cut:])
            if (waiting := waiting + len(text) - cut) > _MAX_LINE:
                raise InputError(f"{self.path} {_LONG_LINE}")

    def _texts(self) -> Iterator[str]:
        """Only the last one is empty."""
        head = b""
        while len(head) < 4 and b"\n" not in head and (more := self._stream.read1(_BLOCK_BYTES)):
            head += more
        self._marked = _marked_encoding(head[:_HEAD_BYTES], self.path)
        errors = "strict" if self._marked else "surrogateescape"
        decoder = codecs.getincrementaldecoder(self._marked or "utf-8")(errors)
        try:
            while head:
                if text := decoder.decode(head):
                    yield text
                head = self._stream.read1(_BLOCK_BYTES)
            if text := decoder.decode(b"", final=True):
                yield text
        except UnicodeError as error:
            raise InputError(f"{self.path} is not valid {self._marked}; send UTF-8") from error
        yield ""

    def _repaired(self, line: str, number: int) -> str:
        """The first line that is not ASCII decides between UTF-8 and Windows-1252."""
        if self._marked or line.isascii():
            return line
        guess = "cp1252" if _UNDECODED.search(line) else "utf-8"
        if self._guess not in (None, guess) or (guess == "cp1252" and _DECODED.search(line)):
            raise self.error(number, "mixed encodings; send UTF-8")
        if guess == "cp1252" and self._guess is None:
            log.warning(_WINDOWS, self.path)
        self._guess = guess
        try:
            return line.encode(errors="surrogateescape").decode(guess)
        except UnicodeError:
            raise self.error(number, "neither UTF-8 nor Windows-1252; send UTF-8") from None


def _lines(file: TextIO, path: Path) -> Iterator[str]:
    for line in iter(partial(file.readline, _MAX_LINE + 1), ""):
        if len(line) > _MAX_LINE:
            raise InputError(f"{path} {_LONG_LINE}")
        yield line


def _marked_encoding(head: bytes, path: Path) -> str | None:
    """The encoding, where the first bytes give it away."""
    for signature, kind in _BINARY.items():
        if head.startswith(signature):
            raise InputError(f"{path} is {kind}; save or unpack it as CSV")
    for mark, encoding in _MARKS.items():
        if head.startswith(mark):
            return encoding
    if head.count(0) > len(head) / 3:
        return "utf-16-le" if head[1::2].count(0) > head[::2].count(0) else "utf-16-be"
    return None


def _find_encoding(path: Path) -> str:
    with path.open("rb") as file:
        if marked := _marked_encoding(file.read(_HEAD_BYTES), path):
            return marked
    first_bad_line, has_utf8 = 0, False
    with path.open(encoding="utf-8", errors="surrogateescape") as lines:
        for number, line in enumerate(_lines(lines, path), 1):
            if not line.isascii():
                has_utf8 = has_utf8 or bool(_DECODED.search(line))
                first_bad_line = first_bad_line or number * bool(_UNDECODED.search(line))
    if not first_bad_line:
        return "utf-8"
    if has_utf8:
        raise InputError(f"{path}, line {first_bad_line}: mixed encodings; save the file as UTF-8")
    log.warning(_WINDOWS, path)
    return "cp1252"

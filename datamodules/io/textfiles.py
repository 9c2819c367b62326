"""Files and pipes as lines of text, in constant memory."""

import io
import logging
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain
from pathlib import Path
from typing import IO, Literal

from datamodules.errors import InputError
from datamodules.io.decoding import NAME_THE_ENCODING, UNDECODABLE, Decoder

log = logging.getLogger(__name__)

Container = Literal["compressed", "parquet", "zip", "xls"]
_SIGNATURES: dict[Container, bytes] = {
    "compressed": rb"\x1f\x8b|BZh[1-9]1AY&SY|\xfd7zXZ\0|\x28\xb5\x2f\xfd",
    "parquet": rb"PAR1\x15",
    "zip": rb"PK\x03\x04",
    "xls": rb"\xd0\xcf\x11\xe0",
}
_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_BLOCK_BYTES = 1 << 16
_HEAD_CHARACTERS = 100_000
_MAX_LINE = 50_000_000


class Source:
    """Something that is read, and how a message points into it: by line, row or item."""

    def __init__(self, path: Path, unit: str = "line") -> None:
        self.path, self.unit = path, unit

    def error(self, line: int, problem: object) -> InputError:
        return InputError(f"{self.path}, {self.unit} {line}: {problem}")


class TextFile(Source):
    """A file, compressed or not, whose lines can be streamed any number of times."""

    def __init__(self, path: str | Path, encoding: str | None = None) -> None:
        super().__init__(Path(path).expanduser())
        if not self.path.is_file():
            problem = "is not a regular file" if self.path.exists() else "does not exist"
            raise InputError(f"{path} {problem}")
        with self.path.open("rb") as file:
            self.container = container_of(file.read(16))
        self.decoder = Decoder(str(self.path), encoding)

    @property
    def is_text(self) -> bool:
        """False for Parquet, Excel and zip files, which only `read_table` can read."""
        return self.container in (None, "compressed")

    @property
    def suffix(self) -> str:
        return plain_name(self.path).suffix.lower()

    @cached_property
    def head(self) -> str:
        """The start of the text, to tell its format by."""
        head = ""
        for text in self.texts():
            if len(head := head + text) >= _HEAD_CHARACTERS:
                break
        return head

    def __iter__(self) -> Iterator[str]:
        """The lines, with their endings."""
        return chain.from_iterable(whole_lines(self.texts(), self.path))

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, without their endings."""
        return ((n, line.rstrip("\r\n")) for n, line in enumerate(self, 1) if line.strip())

    def texts(self) -> Iterator[str]:
        """The text in blocks, which may end anywhere."""
        line = 1
        for text in self.decoder.texts(self.blocks()):
            if (bad := text.find(UNDECODABLE)) >= 0:
                raise self.error(
                    line + text.count("\n", 0, bad),
                    f"not valid {self.decoder.encoding}, so the file is damaged or has mixed "
                    f"encodings; save it as UTF-8, or {NAME_THE_ENCODING}",
                )
            line += text.count("\n")
            yield text

    def blocks(self) -> Iterator[bytes]:
        if not self.is_text:
            raise InputError(
                f"{self.path} is a Parquet, Excel or zip file, and text is needed here"
            )
        if self.container is None:
            with self.path.open("rb") as file:
                yield from blocks_of(file)
            return
        from xopen import xopen

        try:
            with self.path.open("rb") as raw, xopen(raw, "rb", threads=0) as file:
                yield from blocks_of(file)
        except Exception as error:  # each kind of compression raises its own
            raise InputError(f"{self.path} cannot be unpacked ({error}); save it again") from error


class Pipe(Source):
    """Bytes that can be read only once, and may never end."""

    def __init__(self, stream: io.BufferedIOBase, name: str, encoding: str | None = None) -> None:
        super().__init__(Path(name))
        self._stream, self._decoder = stream, Decoder(name, encoding)
        self._start = b""
        while len(self._start) < 16 and b"\n" not in self._start and (more := self._read()):
            self._start += more
        self.container = container_of(self._start)

    def raw_blocks(self) -> Iterator[bytes]:
        return chain([self._start], iter(self._read, b"")) if self._start else iter(())

    def blocks(self) -> Iterator[list[str]]:
        """The whole lines that have arrived, with their endings. No line waits for a later one."""
        return whole_lines(self._texts(), self.path)

    def _read(self) -> bytes:
        return self._stream.read1(4 * _BLOCK_BYTES)

    def _texts(self) -> Iterator[str]:
        """A filter must outlive a damaged line, such as one that a logger cut inside an emoji."""
        warned = False
        for text in self._decoder.texts(self.raw_blocks()):
            if UNDECODABLE in text and not warned:
                warned = True
                log.warning(
                    "%s has bytes that are not %s; they are read as U+FFFD",
                    *(self.path, self._decoder.encoding),
                )
            yield text.replace(UNDECODABLE, "\ufffd")


def container_of(start: bytes) -> Container | None:
    return next((name for name, mark in _SIGNATURES.items() if re.match(mark, start)), None)


def plain_name(path: Path) -> Path:
    """The path without the suffix of its compression."""
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED_SUFFIXES else path


def blocks_of(file: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(file.read, _BLOCK_BYTES), b"")


def whole_lines(texts: Iterable[str], path: Path) -> Iterator[list[str]]:
    """The lines that each block completes. They end in LF, CRLF or CR."""
    pending, waiting = list[str](), 0
    for text in texts:
        cut = max(text.rfind("\n"), text.rfind("\r", 0, -1)) + 1  # a last CR may await its LF
        if cut:
            yield split_lines("".join(pending) + text[:cut])
            pending, waiting = [], 0
        pending.append(text[cut:])
        if (waiting := waiting + len(text) - cut) > _MAX_LINE:
            raise InputError(f"{path} has a line of over {_MAX_LINE:,} characters; split it")
    if waiting:
        yield split_lines("".join(pending))


def split_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this leaves a form feed or U+2028 inside its line."""
    return list(io.StringIO(text, newline=""))

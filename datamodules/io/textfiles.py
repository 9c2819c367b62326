"""Files and pipes as lines of text, in constant memory."""

import codecs
import io
import logging
import math
import re
from collections.abc import Iterable, Iterator
from functools import cached_property, partial
from itertools import chain, dropwhile, islice
from pathlib import Path
from typing import IO

from datamodules.errors import InputError
from datamodules.io.formats import binary_format

log = logging.getLogger(__name__)

_COMPRESSED = re.compile(rb"\x1f\x8b|BZh[1-9]1AY&SY|\xfd7zXZ\0|\x28\xb5\x2f\xfd")
_COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
_BLOCK_BYTES = 1 << 16
_MAX_LINE = 50_000_000
_NAME_THE_ENCODING = "name its encoding with --encoding or --data.encoding"
# A file may be vast, so the library sees its byte-order mark or its first line that is not ASCII.
_SAMPLE = re.compile(
    rb"\xff\xfe(?:\0\0)?|(?:\0\0)?\xfe\xff|[\0-\x7f]*+[^\r\n]{0,4096}+[\x80-\xbf]{0,3}+"
)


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
            self.start, self.named_encoding = file.read(16), encoding
        self.is_text = binary_format(self.start) is None
        self.suffix = plain_name(self.path).suffix.lower()

    @cached_property
    def head(self) -> str:
        """The start of the text, to tell its format by."""
        return "".join(islice(self.texts(), 2))

    @cached_property
    def encoding(self) -> str:
        """The one that charset-normalizer finds. A named one wins over all but UTF-8.

        One flag serves all of a run's files, and some of them may be UTF-8.
        """
        blocks = dropwhile(lambda block: block.isascii(), self._blocks())
        if not (sample := _SAMPLE.match(b"".join(islice(blocks, 2)))) or not sample[0]:
            return self.named_encoding or "utf_8"
        from charset_normalizer import from_bytes  # slow to import, and ASCII does without

        # The library prefers tidy text, and posts are not tidy. Judged on one byte with no limit,
        # the first encoding that can read the sample wins.
        documented = ["utf_8", "utf_16", "utf_32", "cp1252"]
        found = from_bytes(sample[0], 1, 1, math.inf, documented, preemptive_behaviour=False).best()
        if self.named_encoding and (found is None or found.encoding != "utf_8"):
            return self.named_encoding
        if found is None:
            raise InputError(f"{self.path} is not Unicode or Windows-1252; {_NAME_THE_ENCODING}")
        if found.encoding == "cp1252":
            log.warning("%s is read as cp1252; if it is not, %s", self.path, _NAME_THE_ENCODING)
        return found.encoding

    def __iter__(self) -> Iterator[str]:
        """The lines, with their endings."""
        return chain.from_iterable(_whole_lines(self.texts(), self.path))

    def numbered(self) -> Iterator[tuple[int, str]]:
        """The lines that are not blank, without their endings."""
        return ((n, line.rstrip("\r\n")) for n, line in enumerate(self, 1) if line.strip())

    def texts(self) -> Iterator[str]:
        """The text in blocks, which may end anywhere."""
        if not self.is_text:
            raise InputError(f"{self.path} is a binary file, and text is needed here")
        return _decode(self, self._blocks(), self.encoding, "strict")

    def _blocks(self) -> Iterator[bytes]:
        try:
            with self._open() as file:
                yield from iter(partial(file.read, _BLOCK_BYTES), b"")
        except Exception as error:  # each kind of compression raises its own
            raise InputError(f"{self.path} cannot be unpacked ({error}); save it again") from error

    def _open(self) -> IO[bytes]:
        if not _COMPRESSED.match(self.start):
            return self.path.open("rb")
        from xopen import xopen

        return xopen(self.path, "rb", threads=0)


class Pipe(Source):
    """Bytes that can be read only once, and may never end. Their text is UTF-8 by default."""

    def __init__(self, stream: io.BufferedIOBase, name: str, encoding: str | None = None) -> None:
        super().__init__(Path(name))
        self._encoding, start = encoding or "utf_8", b""
        rest = iter(partial(stream.read1, 4 * _BLOCK_BYTES), b"")
        while len(start) < 16 and b"\n" not in start and (more := next(rest, b"")):
            start += more
        self.blocks = chain([start], rest)
        self.is_plain_text = not (_COMPRESSED.match(start) or binary_format(start))

    def batches(self) -> Iterator[list[str]]:
        """The whole lines that have arrived, with their endings. No line waits for a later one."""
        warned = False
        # A filter must outlive a damaged line, such as one that a logger cut inside an emoji.
        for lines in _whole_lines(_decode(self, self.blocks, self._encoding, "replace"), self.path):
            if not warned and (warned := any("\ufffd" in line for line in lines)):
                problem = f"{self.path} has damaged characters, which are read as U+FFFD"
                log.warning("%s; if it is not %s, %s", problem, self._encoding, _NAME_THE_ENCODING)
            yield lines


def plain_name(path: Path) -> Path:
    """The path without the suffix of its compression."""
    return path.with_suffix("") if path.suffix.lower() in _COMPRESSED_SUFFIXES else path


def split_lines(text: str) -> list[str]:
    """Split at LF, CRLF and CR. Unlike `str.splitlines`, this keeps U+2028 inside its line."""
    return list(io.StringIO(text, newline=""))


def _decode(source: Source, blocks: Iterable[bytes], encoding: str, errors: str) -> Iterator[str]:
    line, texts = 1, codecs.iterdecode(blocks, encoding, errors)
    try:
        first = next(texts, "").removeprefix("\ufeff")
        if re.search("\0[^\0]\0", first[:100]):  # or a model would find every post civil
            raise UnicodeError("there are NULs between its letters, as in UTF-16")
        for text in chain([first], texts):
            line += text.count("\n")
            yield text
    except UnicodeError as error:
        if isinstance(error, UnicodeDecodeError):
            line += error.object[: error.start].count(b"\n")
        problem = f"not valid {encoding}: {getattr(error, 'reason', error)}"
        raise source.error(line, f"{problem}; save it as UTF-8, or {_NAME_THE_ENCODING}") from error


def _whole_lines(texts: Iterable[str], path: Path) -> Iterator[list[str]]:
    """The lines that each block completes."""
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

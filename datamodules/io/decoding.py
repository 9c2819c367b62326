"""Bytes as text: in the encoding that the user names, or the one that charset-normalizer finds."""

import codecs
import logging
import math
import re
from collections.abc import Iterator
from itertools import chain
from typing import TYPE_CHECKING

from datamodules.errors import InputError

if TYPE_CHECKING:
    from charset_normalizer import CharsetMatch

log = logging.getLogger(__name__)

UNDECODABLE = "\udcff"
"""Stands for bytes that are no text in the encoding. Decoders give no lone surrogate otherwise."""
codecs.register_error("toxic_zoo", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

NAME_THE_ENCODING = "name its encoding with --encoding or --data.encoding"
_MARKED = ["utf_16", "utf_32"]  # the library takes these only after a byte-order mark
_NARROW, _WIDE = ["utf_8", "cp1252"], ["utf_16_le", "utf_16_be"]
_MAX_SAMPLE = 1 << 20
_FIRST_LINE_PAST_ASCII = re.compile(rb"[\x00-\x7f]*+(?:[^\r\n]++[\r\n])?")
_MAYBE_CUT = re.compile(rb"(?:[\x80-\xff]|[\xd8-\xdb].)\Z", re.DOTALL)


class Decoder:
    """Decodes one file or pipe. What it finds out about the encoding, it keeps."""

    def __init__(self, name: str, encoding: str | None) -> None:
        self.name, self.encoding = name, encoding

    def texts(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """The text of each block, as soon as it arrives."""
        held, at_start = b"", True
        while self.encoding is None:
            held += (block := next(blocks, b""))
            if held.isascii() and 0 not in held:  # the same in every encoding that we look for
                if not block:
                    return
                yield held.decode("ascii")
                held, at_start = b"", False
            elif not block or _is_enough(held):
                self.encoding = self._find_encoding(_sample(held))
        decoder = codecs.getincrementaldecoder(self.encoding)("toxic_zoo")
        try:
            for block in chain([held], blocks):
                if text := decoder.decode(block):
                    yield text.removeprefix("\ufeff") if at_start else text
                    at_start = False
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            raise InputError(f"{self.name} is not {self.encoding}: {error}") from error

    def _find_encoding(self, sample: bytes) -> str:
        from charset_normalizer import from_bytes  # slow to import, and ASCII does without

        # Among all encodings, a short file fits dozens. Only UTF-16 starts with many NULs.
        start = sample[:32]
        likely = _WIDE if 4 * start.count(0) > len(start) else _NARROW
        fitting = from_bytes(sample, cp_isolation=[*_MARKED, *likely], threshold=math.inf)
        if not fitting:
            raise InputError(f"{self.name} is not UTF-8 or UTF-16 text; {NAME_THE_ENCODING}")
        found = max(fitting, key=_preference)
        if not found.bom and found.encoding != "utf_8":
            log.warning(
                "%s is not UTF-8, and is read as %s; if that garbles it, %s",
                *(self.name, found.encoding, NAME_THE_ENCODING),
            )
        return found.encoding


def _preference(match: "CharsetMatch") -> tuple[bool, bool, int]:
    """Unicode wherever it fits. The library prefers tidy text, and posts are not tidy."""
    return match.bom, match.encoding != "cp1252", sum(map(str.isascii, str(match)))


def _is_enough(held: bytes) -> bool:
    """Whether to decide now. A pipe may send no more for a long time."""
    ends_a_line = held.rstrip(b"\0").endswith(b"\n")
    return ends_a_line or len(_sample(held)) < len(held) or len(held) > _MAX_SAMPLE


def _sample(held: bytes) -> bytes:
    """Up to the first line that is not ASCII, so that a damaged line below cannot sway the rest."""
    line = _FIRST_LINE_PAST_ASCII.match(held)
    assert line is not None
    for end in range(line.end() + 4 - line.end() % 4, len(held), 4):
        if not _MAYBE_CUT.search(held, end - 2, end):
            return held[:end]
    return held

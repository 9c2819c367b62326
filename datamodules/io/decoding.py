"""Bytes as text: in the encoding that the user names, or the one that charset-normalizer finds."""

import codecs
import logging
import math
import re
from collections.abc import Iterator
from itertools import chain

from datamodules.errors import InputError

log = logging.getLogger(__name__)

UNDECODABLE = "\udcff"
"""Stands for bytes that are no text in the encoding. Decoders give no lone surrogate otherwise."""
codecs.register_error("toxic_zoo", lambda error: (UNDECODABLE, getattr(error, "end", 0)))

NAME_THE_ENCODING = "name its encoding with --encoding or --data.encoding"

# A stream cannot be shown to the library whole. It gets the byte-order mark, or else the first line
# that is not ASCII, in whole characters. A damaged line further down then cannot garble the rest.
_SAMPLE = re.compile(
    rb"\xff\xfe(?:\0\0)?|(?:\0\0)?\xfe\xff|[\0-\x7f]*+[^\r\n]{0,4096}+[\x80-\xbf]{0,3}+"
)
# Two Latin letters near the start. These bytes are valid UTF-8 too, which the library would take.
_UNMARKED_UTF_16 = re.compile(
    rb"(?:[\0-\x7f]{2}){0,14}?(?:(?P<utf_16_le>[^\0]\0[^\0]\0)|(?P<utf_16_be>\0[^\0]\0[^\0]))"
)


class Decoder:
    """Decodes one file or pipe. What it finds out about the encoding, it keeps."""

    def __init__(self, name: str, encoding: str | None) -> None:
        self.name, self.encoding = name, encoding

    def texts(self, blocks: Iterator[bytes]) -> Iterator[str]:
        """The text of each block, as soon as it arrives."""
        held, at_start = b"", True
        while self.encoding is None:
            held += (block := next(blocks, b""))
            if at_start and (unmarked := _UNMARKED_UTF_16.match(held)):
                self._take_guess(str(unmarked.lastgroup))
            elif held.isascii():  # the same in UTF-8 and Windows-1252
                if not block:
                    return
                yield held.decode("ascii")
                held, at_start = b"", False
            elif (sample := _SAMPLE.match(held)) and (sample.end() < len(held) or not block):
                self._find_encoding(sample[0])
        decoder = codecs.getincrementaldecoder(self.encoding)("toxic_zoo")
        try:
            for block in chain([held], blocks):
                if text := decoder.decode(block):
                    yield text.removeprefix("\ufeff") if at_start else text
                    at_start = False
            yield decoder.decode(b"", final=True)
        except UnicodeError as error:
            raise InputError(f"{self.name} is not {self.encoding}: {error}") from error

    def _find_encoding(self, sample: bytes) -> None:
        from charset_normalizer import from_bytes  # slow to import, and ASCII does without

        # The library prefers tidy text, and posts are not tidy. Judged on one byte with no limit,
        # the first encoding that can read the sample wins: a mark's, UTF-8, then Windows-1252.
        found = from_bytes(
            sample,
            cp_isolation=["utf_8", "utf_16", "utf_32", "cp1252"],
            steps=1,
            chunk_size=1,
            threshold=math.inf,
            preemptive_behaviour=False,
        ).best()
        if found is None:
            raise InputError(f"{self.name} is not UTF-8 or UTF-16 text; {NAME_THE_ENCODING}")
        if found.encoding == "cp1252":
            self._take_guess(found.encoding)
        else:
            self.encoding = found.encoding

    def _take_guess(self, encoding: str) -> None:
        self.encoding = encoding
        log.warning(
            "%s is not UTF-8, and is read as %s; if that garbles it, %s",
            *(self.name, encoding, NAME_THE_ENCODING),
        )

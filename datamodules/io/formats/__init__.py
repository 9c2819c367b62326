"""The table of file formats. Each has a module here, which is imported when a file needs it."""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple


class Format(NamedTuple):
    """A file format, whose module has the function `rows(file, wanted)`.

    A binary format is known by `signature`, its first bytes. A text format is known by its
    `suffixes`, or by its module's function `recognises(head, wanted)`.
    """

    name: str
    suffixes: tuple[str, ...] = ()
    signature: bytes = b""

    @property
    def module(self) -> ModuleType:
        return import_module(f"{__name__}.{self.name}")


# The first that fits a file is taken. Text that fits none is left to the last.
FORMATS = (
    Format("parquet", signature=b"PAR1\x15"),
    Format("archives", signature=b"PK\x03\x04"),
    Format("excel", signature=b"\xd0\xcf\x11\xe0"),
    Format("json_text", (".json", ".jsonl", ".ndjson")),
    Format("conll", (".conll", ".conll2003", ".bio", ".iob", ".iob2")),
    Format("delimited", (".csv", ".tsv")),
)
SUFFIXES = {suffix for x in FORMATS for suffix in x.suffixes}


def binary_format(start: bytes) -> Format | None:
    return next((x for x in FORMATS if x.signature and start.startswith(x.signature)), None)

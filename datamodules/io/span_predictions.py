"""Span predictions on disk, in SemEval's submission format: `id<TAB>[offsets]`."""

import re
from collections.abc import Collection, Mapping, Set
from pathlib import Path

from datamodules.chunks import MAX_CHARACTERS
from datamodules.errors import InputError
from datamodules.io.textfiles import TextFile
from datamodules.text.spans import parse_ranges, to_offsets

SpanPredictions = Mapping[str, Set[int]]

PREDICTIONS_FILE = "spans-pred.txt"
_LINE = re.compile(r'\s*+([^\t]*?)(?:\t|[ ,;])\s*+"?(\[[^\t"]*+)"?\s*+')
_FIRST_LINE = re.compile(r'[^\t\r\n]++\t"?\[[-\d ,\[\]]*+"?[ \t]*+(?:[\r\n]|$)')
_PLAIN_LIST = re.compile(r"\[(?:[0-9]{1,9}+(?:, [0-9]{1,9}+){0,9999}+)?\]")
_QUOTED_ID = re.compile(r'"((?:[^"]|"")*)"')
# A pair of a few characters can stand for millions of offsets, each of which takes memory.
_MAX_OFFSETS_PER_CHARACTER = 100


def read_span_predictions(
    path: str | Path, encoding: str | None = None
) -> dict[str, frozenset[int]]:
    """Read a predictions file, or the one in a run folder."""
    file = TextFile(Path(path, PREDICTIONS_FILE) if Path(path).is_dir() else path, encoding)
    predictions: dict[str, frozenset[int]] = {}
    room = MAX_CHARACTERS
    for number, line in file.numbered():
        if not (match := _LINE.fullmatch(line)):
            raise file.error(number, f"expected id<TAB>[offsets], found {line[:40]!r}")
        name = match[1].strip()
        if line.rstrip().endswith('"') and (quoted := _QUOTED_ID.fullmatch(name)):
            name = quoted[1].replace('""', '"')
        room += _MAX_OFFSETS_PER_CHARACTER * len(line)
        if name in predictions:
            raise file.error(number, f"the id {name!r} is repeated")
        try:
            predictions[name] = _offsets(match[2], room)
        except ValueError as error:
            raise file.error(number, error) from error
        room -= len(predictions[name])
    if not predictions:
        raise InputError(f"{file.path} holds no predictions")
    return predictions


def _offsets(cell: str, room: int) -> frozenset[int]:
    if _PLAIN_LIST.fullmatch(cell):  # nearly every line, and quicker this way
        return frozenset(map(int, cell[1:-1].split(","))) if len(cell) > 2 else frozenset()
    ranges = parse_ranges(cell)
    if sum(end - start for start, end in ranges) > room:
        problem = f"the ranges so far cover over {MAX_CHARACTERS:,} characters, which is the limit"
        raise ValueError(f"{problem}; end each range inside its post")
    return to_offsets(ranges)


def is_predictions_file(path: str | Path, encoding: str | None = None) -> bool:
    file = TextFile(path, encoding)
    return file.is_text and bool(_FIRST_LINE.match(file.head.lstrip()[:10_000]))


def format_span_predictions(predictions: SpanPredictions) -> str:
    return "".join(f"{name}\t{sorted(offsets)}\n" for name, offsets in predictions.items())


def require_same_ids(expected: Collection[str], found: Collection[str], subject: str) -> None:
    problems = []
    for kind, these, others in (("missing", expected, set(found)), ("extra", found, set(expected))):
        if names := [repr(name) for name in these if name not in others]:
            shown = ", ".join(names[:3]) + (", ..." if names[3:] else "")
            problems.append(f"{len(names)} {kind} ({shown})")
    if problems:
        raise InputError(f"{subject} covers other posts. Ids: {' and '.join(problems)}")

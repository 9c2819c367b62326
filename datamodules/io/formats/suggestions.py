"""The server's file of suggestions: JSON Lines that are only ever added to, one verdict a line."""

import json
import logging
from collections.abc import Iterable, Mapping
from typing import Any

import regex

from datamodules.io.textfiles import TextFile

log = logging.getLogger(__name__)

_START = '{"format": 1, "text": "'
_STRING_END = r'(?:[^"\\]|\\.)*+"'
_LABEL = rf'"{_STRING_END}: [-+.e0-9]+'
_VERDICT = regex.compile(
    rf'{regex.escape(_START)}{_STRING_END}, "labels": \{{{_LABEL}(?:, {_LABEL})*\}}\}}'
)
_BEFORE_A_VERDICT = regex.compile(rf"(?<=.)(?={regex.escape(_START)})")


def verdict_line(text: str, labels: Mapping[str, float]) -> str:
    return json.dumps({"format": 1, "text": text, "labels": labels}) + "\n"


def standing_lines(file: TextFile) -> Iterable[tuple[int, str]]:
    """A file's numbered lines, with one for all the verdicts on a post: each label's last stands.

    Lines that the server did not write are given as they are.
    """
    if _START not in file.head:
        return file.numbered()
    posts: dict[str, tuple[int, dict[str, float]]] = {}
    others = []
    for number, line in file.numbered():
        if (verdicts := _verdicts(file, number, line)) is None:
            others.append((number, line))
        for verdict in verdicts or ():
            _, labels = posts.setdefault(verdict["text"], (number, {}))
            labels.update(verdict["labels"])
    standing = [(number, verdict_line(text, labels)) for text, (number, labels) in posts.items()]
    return sorted(standing + others)


def _verdicts(file: TextFile, number: int, line: str) -> list[dict[str, Any]] | None:
    """The whole ones in a line of the server's. After half of one, another may follow at once."""
    found = [_VERDICT.fullmatch(piece, partial=True) for piece in _BEFORE_A_VERDICT.split(line)]
    if not all(found):
        return None
    try:
        whole = [json.loads(match[0]) for match in found if match and not match.partial]
    except ValueError:
        return None
    if len(whole) < len(found):
        log.warning("%s, line %d: left out a suggestion that was cut short", file.path, number)
    return whole

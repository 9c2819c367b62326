"""The server's file of suggestions: JSON Lines that are only ever added to, one verdict a line."""

import json
import logging
from collections.abc import Iterable, Mapping

import regex

from datamodules.io.textfiles import TextFile

log = logging.getLogger(__name__)

_START = '{"format": 1, "text": "'
_STRING_END = r'(?:[^"\\\0-\x1f]|\\["\\/bfnrt]|\\u[0-9a-fA-F]{4})*+"'
_LABEL = rf'"{_STRING_END}: -?[0-9](?:\.[0-9]+)?(?:e[-+]?[0-9]+)?'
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
        # After half of a verdict, another may follow at once.
        found = [_VERDICT.fullmatch(piece, partial=True) for piece in _BEFORE_A_VERDICT.split(line)]
        if not all(found):
            others.append((number, line))
            continue
        for match in filter(None, found):
            if match.partial:
                log.warning("%s", file.error(number, "left out a suggestion that was cut short"))
            else:
                verdict = json.loads(match[0])
                posts.setdefault(verdict["text"], (number, {}))[1].update(verdict["labels"])
    standing = [(number, verdict_line(text, labels)) for text, (number, labels) in posts.items()]
    return sorted(standing + others)

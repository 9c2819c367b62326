"""Boards as data for programs: CSV and JSON, with every run and every field."""

import csv
import io
import logging
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from datamodules.io.readable_json import readable_json
from zoo.reports.highlight import one_line
from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.rows import Row
from zoo.reports.leaderboard.settings import format_settings
from zoo.reports.leaderboard.views import View
from zoo.reports.safe_text import spreadsheet_cell

log = logging.getLogger(__name__)

FORMAT = 2
_POSTS = ("task", "split", "posts", "posts_sha256")
_FIELDS = [field.name for field in fields(Row) if not field.name.startswith("_")]


def as_csv(boards: Sequence[Board], view: View) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["dataset", *_POSTS, *_FIELDS, "against"])
    for board in boards:
        for row in [*_runs(board, view), board.baseline, *board.references]:
            values = [board.dataset, *board.posts, *_plain(row).values(), _against(board)]
            writer.writerow(map(_cell, values))
    return text.getvalue()


def as_json(boards: Sequence[Board], view: View) -> str:
    described = [
        {
            "dataset": board.dataset,
            **dict(zip(_POSTS, board.posts, strict=True)),
            "title": board.title,
            "against": _against(board),
            "rows": list(map(_plain, _runs(board, view))),
            "baseline": _plain(board.baseline),
            "references": list(map(_plain, board.references)),
        }
        for board in boards
    ]
    return readable_json({"format": FORMAT, "boards": described}, indent=2) + "\n"


def _runs(board: Board, view: View) -> list[Row]:
    if view.top and view.top < len(board.rows):
        log.warning("--top keeps %d of the %d runs on %s", view.top, len(board.rows), board.title)
    return board.rows[: view.top]


def _against(board: Board) -> str:
    return (board.against or board.rows[0]).name


def _plain(row: Row) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _FIELDS}


def _cell(value: Any) -> Any:
    if isinstance(value, dict):
        value = format_settings(value)
    elif isinstance(value, list):
        value = "; ".join(value)
    return spreadsheet_cell(one_line(value)) if isinstance(value, str) else value

"""Boards as text: for a terminal, Markdown, CSV and JSON."""

import csv
import io
import json
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import Any

from zoo.reports.highlight import one_line
from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.columns import LEGEND, columns_for
from zoo.reports.leaderboard.rows import Row
from zoo.reports.safe_text import markdown_cell, spreadsheet_cell
from zoo.reports.tables import aligned

FORMAT = 2
REFERENCES = "References: published scores, not measured here"
_FIELDS = [field.name for field in fields(Row) if not field.name.startswith("_")]


def as_terminal(boards: Sequence[Board]) -> str:
    return "\n\n".join([*_sections(boards, one_line, _aligned), textwrap.fill(LEGEND, 100)]) + "\n"


def as_markdown(boards: Sequence[Board]) -> str:
    intro = "Made by `toxic-zoo leaderboard`. " + LEGEND
    sections = _sections(boards, lambda title: f"## {markdown_cell(title)}", _piped)
    return "\n\n".join(["# Leaderboard", textwrap.fill(intro, 100), *sections]) + "\n"


def as_csv(boards: Sequence[Board]) -> str:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(["dataset", "task", "split", "posts", "posts_sha256", *_FIELDS])
    for board in boards:
        for row in [*board.rows, board.baseline, *board.references]:
            writer.writerow(map(_cell, [board.dataset, *board.posts, *_plain(row).values()]))
    return text.getvalue()


def as_json(boards: Sequence[Board]) -> str:
    described = [
        {
            "dataset": board.dataset,
            **dict(zip(("task", "split", "posts", "posts_sha256"), board.posts, strict=True)),
            "rows": list(map(_plain, board.rows)),
            "baseline": _plain(board.baseline),
            "references": list(map(_plain, board.references)),
        }
        for board in boards
    ]
    return json.dumps({"format": FORMAT, "boards": described}, indent=2) + "\n"


def _sections(
    boards: Sequence[Board], heading: Callable[[str], str], table: Callable[[list[Row]], str]
) -> list[str]:
    parts = []
    for board in boards:
        parts += [heading(board.title), table([*board.rows, board.baseline])]
        parts += [f"{REFERENCES}.", table(board.references)] if board.references else []
    return parts


def _aligned(rows: list[Row]) -> str:
    columns = columns_for(rows)
    cells = [[x.title for x in columns], *([x.show(row) for x in columns] for row in rows)]
    return aligned(cells, [column.numeric for column in columns])


def _piped(rows: list[Row]) -> str:
    columns = columns_for(rows)
    lines = [
        [column.title for column in columns],
        ["---:" if column.numeric else "---" for column in columns],
        *([markdown_cell(column.show(row)) for column in columns] for row in rows),
    ]
    return "\n".join(f"| {' | '.join(line)} |" for line in lines)


def _plain(row: Row) -> dict[str, Any]:
    return {name: getattr(row, name) for name in _FIELDS}


def _cell(value: Any) -> Any:
    return spreadsheet_cell(one_line(value)) if isinstance(value, str) else value

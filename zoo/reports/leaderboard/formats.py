"""Boards as text for people: for a terminal, and as Markdown."""

import textwrap
from collections.abc import Sequence

from zoo.reports.highlight import one_line
from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.columns import format_speed
from zoo.reports.leaderboard.speeds import Speeds, read_speeds
from zoo.reports.leaderboard.views import Table, View, detail_tables, legend, make_table
from zoo.reports.safe_text import markdown_cell
from zoo.reports.tables import wrapped

WIDTH = 100


def as_terminal(boards: Sequence[Board], view: View) -> str:
    tables, parts = [make_table(board, view) for board in boards], []
    for table in tables:
        header, numeric = [x.title for x in table.columns], [x.numeric for x in table.columns]
        grid = wrapped([header, *table.cells()], numeric, WIDTH)
        remarks = "\n".join(map(_paragraph, table.remarks + table.left_out))
        parts += [f"{_paragraph(table.title)}\n{grid}", remarks]
    return "\n\n".join(filter(None, [*parts, _paragraph(legend(tables))])) + "\n"


def as_markdown(boards: Sequence[Board], view: View) -> str:
    tables, parts = [], []
    for board in boards:
        tables.append(table := make_table(board, view))
        parts += [f"## {markdown_cell(table.title)}", *_markdown_table(table)]
        if view.details:
            for detail in detail_tables(board, view):
                tables.append(detail)
                parts += [f"<details><summary>{detail.title}</summary>"]
                parts += [*_markdown_table(detail), "</details>"]
        else:
            parts += table.left_out
    if speeds := shown_speeds(tables):
        rows = [[f"`{x}`", format_speed(rate)] for x, rate in speeds.posts_per_second.items()]
        parts += ["## Speed of the shipped models", markdown_cell(speeds.conditions())]
        parts += [_piped(["Model", "Posts/s"], [False, True], rows)]
    intro = _paragraph(f"Made by `toxic-zoo leaderboard`. {legend(tables)}")
    return "\n\n".join(["# Leaderboard", intro, *parts]) + "\n"


def shown_speeds(tables: Sequence[Table]) -> Speeds | None:
    """The measured speeds, fastest first, if a shipped model stands in one of the tables."""
    speeds = read_speeds()
    if not speeds or not any(row.shipped_as for table in tables for row in table.rows):
        return None
    fastest_first = sorted(speeds.posts_per_second.items(), key=lambda item: -item[1])
    return speeds._replace(posts_per_second=dict(fastest_first))


def _paragraph(text: str) -> str:
    return textwrap.fill(one_line(text), WIDTH, break_on_hyphens=False)


def _markdown_table(table: Table) -> list[str]:
    header, numeric = [x.title for x in table.columns], [x.numeric for x in table.columns]
    cells = [list(map(markdown_cell, row)) for row in table.cells()]
    return [_piped(header, numeric, cells), *map(markdown_cell, table.remarks)]


def _piped(header: list[str], numeric: list[bool], rows: list[list[str]]) -> str:
    rule = ["---:" if is_numeric else "---" for is_numeric in numeric]
    return "\n".join(f"| {' | '.join(line)} |" for line in [header, rule, *rows])

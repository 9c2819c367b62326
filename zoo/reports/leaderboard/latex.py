"""Boards as LaTeX tables, for a document that loads booktabs."""

from collections.abc import Sequence

from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.views import Table, View, legend, make_table
from zoo.reports.safe_text import latex_text

_LONGEST_LINE = 32
"""Longer text is wrapped in its cell, since a tabular would let it run off the page."""


def as_latex(boards: Sequence[Board], view: View) -> str:
    """Notes stand under each table, where they cannot make it wider than the page."""
    tables = (make_table(board, view, last_column="settings") for board in boards)
    return "\n\n".join([r"% Needs \usepackage{booktabs}.", *map(_float, tables)]) + "\n"


def _float(table: Table) -> str:
    alignment = "".join("r" if column.numeric else "l" for column in table.columns)
    lines = [
        *(f"% {sentence}" for sentence in table.left_out),
        r"\begin{table}[htbp]",
        r"\centering\small\setlength{\tabcolsep}{4pt}",
        rf"\caption{{{latex_text(table.title)}}}",
        r"\smallskip",
        rf"\begin{{tabular}}{{{alignment}}}",
        r"\toprule",
        _line([column.title for column in table.columns]),
        r"\midrule",
        *map(_line, table.cells()),
        r"\bottomrule",
        r"\end{tabular}",
        r"\par\smallskip\raggedright\footnotesize",
        *map(latex_text, filter(None, [legend([table]), *table.remarks])),
        r"\end{table}",
    ]
    return "\n".join(lines)


def _line(cells: Sequence[str]) -> str:
    return " & ".join(map(_cell, cells)) + r" \\"


def _cell(text: str) -> str:
    if len(text) > _LONGEST_LINE:
        breakable = latex_text(text).replace("/", r"/\allowbreak{}").replace("=", r"=\allowbreak{}")
        return rf"\parbox[t]{{0.28\linewidth}}{{\raggedright {breakable}\strut}}"
    return latex_text(text)

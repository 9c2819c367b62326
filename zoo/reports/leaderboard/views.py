"""The table that a person sees of a board: which rows, which columns, and what is left out."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from string import ascii_lowercase

from zoo.reports.leaderboard import estimates
from zoo.reports.leaderboard.boards import Board
from zoo.reports.leaderboard.columns import COLUMNS, DETAILS, FOR_DIFFERENCES, USUAL, Column
from zoo.reports.leaderboard.rows import Row
from zoo.reports.leaderboard.settings import SEED, format_settings

OWN_ROWS = 20
"""How many of the user's runs a board shows unless asked for more."""

_MAIN = "A star marks the zoo's main models."
_NAMING = ("rank", "run")


@dataclass(frozen=True)
class View:
    """What the reader asked for.

    Attributes:
        every_run: Show the ablations too, and each seed as its own row.
        top: Show only this many of the best rows.
        columns: Their names, in place of the usual ones.
        against: The run from which differences were asked.
        details: Add the whole board, folded, under each table.
    """

    every_run: bool = False
    top: int | None = None
    columns: tuple[str, ...] = ()
    against: str | None = None
    details: bool = False


@dataclass
class Table:
    """A board's rows and columns, as they are shown.

    `remarks` belong with the figures wherever they go. `left_out` is for whoever asked.
    """

    title: str
    columns: list[Column]
    rows: list[Row]
    remarks: list[str]
    left_out: list[str]

    def cells(self) -> list[list[str]]:
        return [[column.show(row) for column in self.columns] for row in self.rows]


def make_table(board: Board, view: View, last_column: str = "note") -> Table:
    """The table that the view asks for. Notes that have no column stand under it."""
    usual = [*(FOR_DIFFERENCES if board.against else USUAL).split(), last_column]
    names = view.columns or usual
    table = _table(board, view, names)
    if "note" not in names:
        notes = [(row.name, _note(row, [*names, "settings"])) for row in table.rows]
        table.remarks += [f"{name}: {note}." for name, note in notes if note]
    return table


def detail_tables(board: Board, view: View) -> list[Table]:
    """Every run, in one table for each topic on which any of them has something to show."""
    every_run = View(every_run=True, against=view.against)
    tables = [
        replace(_table(board, every_run, names.split()), title=f"{topic} of every run")
        for topic, names in DETAILS.items()
    ]
    return [table for table in tables if len(table.columns) > len(_NAMING)]


def legend(tables: Sequence[Table]) -> str:
    """What the marks and columns of these tables mean."""
    shown = {column.title for table in tables for column in table.columns}
    meanings = [x.meaning for x in COLUMNS.values() if x.title in shown and x.meaning]
    has_main = any(row.main for table in tables for row in table.rows)
    return " ".join([_MAIN, *meanings] if has_main else meanings)


def _table(board: Board, view: View, chosen: Sequence[str]) -> Table:
    names = list(dict.fromkeys([*_NAMING, *chosen]))
    runs, against, left_out = _choose_runs(board, view)
    runs.append(baseline := replace(board.baseline))
    against = baseline if board.against is board.baseline else against
    estimates.compare(runs, against)
    rows = sorted(runs, key=lambda row: -(row.f1 or 0))
    if "paper" in names:  # without that column, a published score would be an empty row
        references = [x for x in board.references if view.every_run or _is_a_landmark(x)]
        left_out["published score"] = len(board.references) - len(references)
        rows += references

    stand_ins = dict.fromkeys(name for row in rows for name in row.stand_ins)
    letters = dict(zip(stand_ins, ascii_lowercase, strict=False))
    columns = _columns(names, rows, letters)
    remarks = _comparison(board, view, columns, against)
    if letters:
        remarks.append(f"Stand-ins: {'; '.join(f'[{x}] {name}' for name, x in letters.items())}.")
    return Table(board.title, columns, rows, remarks, _say_left_out(left_out, view))


def _choose_runs(board: Board, view: View) -> tuple[list[Row], Row, dict[str, int]]:
    """New rows for the runs to show, the one to compare them with, and counts of the others."""
    groups = [[row] for row in board.rows] if view.every_run else estimates.by_recipe(board.rows)
    rows = [estimates.mean_row(runs) for runs in groups]
    if not view.every_run:  # seeds are averaged here, so a seed sets no row apart
        for row in rows:
            row.settings = {name: x for name, x in row.settings.items() if name != SEED}
    pairs = zip(rows, groups, strict=True)
    chosen = next((row for row, runs in pairs if any(x is board.against for x in runs)), None)

    kept = [row for row in rows if view.every_run or not row.ablation or row is chosen]
    ranked = estimates.rank(kept or rows)
    if view.top:
        beyond = ranked[view.top :]
    else:
        beyond = [] if view.every_run else [x for x in ranked if not x.published][OWN_ROWS:]
    cut = {row.rank for row in beyond if row is not chosen}

    left_out = {"ablation": len(rows) - len(ranked), "lower row": len(cut)}
    return [row for row in ranked if row.rank not in cut], chosen or ranked[0], left_out


def _columns(names: list[str], rows: list[Row], letters: dict[str, str]) -> list[Column]:
    """Those of the named columns in which any row has something."""
    columns = COLUMNS | {
        "run": COLUMNS["run"]._replace(show=lambda row: _label(row, letters)),
        "note": COLUMNS["note"]._replace(show=lambda row: _note(row, names)),
    }
    return [columns[name] for name in names if any(map(columns[name].show, rows))]


def _comparison(board: Board, view: View, columns: list[Column], against: Row) -> list[str]:
    """Sentences that say what the differences are measured from."""
    sentences = []
    if view.against and not board.against:
        sentences.append(f"{view.against} is not on this board.")
    if any(column.field.startswith(("difference", "p_value")) for column in columns):
        mean = f", a mean of {against.seeds} seeds" if against._is_mean else ""
        sentences.append(f"Differences and p are against {against.name}{mean}.")
    return sentences


def _is_a_landmark(reference: Row) -> bool:
    """Whether it is another team's F1 on these very posts."""
    return reference.source == "reference" and reference.paper_f1 is not None


def _label(row: Row, letters: dict[str, str]) -> str:
    stand_ins = ",".join(sorted(letters[name] for name in row.stand_ins))
    return row.name + " *" * row.main + (f" [{stand_ins}]" if stand_ins else "")


def _note(row: Row, names: Sequence[str]) -> str:
    """The row's note, after what the named columns leave unsaid."""
    settings = "" if "settings" in names else format_settings(row.settings)
    seeds = f"mean of {row.seeds} seeds" if row._is_mean and "seeds" not in names else ""
    return "; ".join(filter(None, [settings, seeds, row.note]))


def _say_left_out(counts: dict[str, int], view: View) -> list[str]:
    parts = [f"{count} {noun}{'s' * (count != 1)}" for noun, count in counts.items() if count]
    way_out = "--all without --top" if view.top else "--all"
    return [f"Left out: {', '.join(parts)}. {way_out} shows every row."] if parts else []

"""Titled tables in Markdown."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple


class Table(NamedTuple):
    title: str
    header: Sequence[str]
    rows: Iterable[Sequence[str]]

    def print(self) -> None:
        """Each row as soon as it is measured."""
        print(f"## {self.title}\n")
        for rows in ([self.header, ["---"] * len(self.header)], self.rows):
            for cells in rows:
                print("|", " | ".join(cells), "|", flush=True)
        print()

"""A row of a table in any format, and how its columns are found by name."""

import re
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from datamodules.errors import InputError
from datamodules.io.readable_json import readable_json
from datamodules.io.textfiles import Source

Columns = Mapping[str, Sequence[str]]
"""For each field, the headers that it may have, best first."""

TEXT_HEADERS = (
    *("text", "comment_text", "tweet", "comment", "post", "sentence"),
    *("body", "message", "content"),
)


class MissingColumnError(InputError):
    """A table has no column under any of the names that a field may have."""

    def __init__(self, place: object, names: Sequence[str], seen: Sequence[str], flag: str | None):
        listed = [repr(name[:40]) for name in seen[:20]] + ["..."] * (len(seen) > 20)
        wanted = repr(names[0]) + (" or the like" if len(names) > 1 else "")
        way_out = f"\nName the column with {flag}" if flag else ""
        super().__init__(f"{place} has no column {wanted}; it has {', '.join(listed)}{way_out}")


@dataclass(frozen=True, slots=True)
class Row:
    """The fields that were asked for stand at `places` of the whole `record`.

    `verbatim` says that the format escapes line breaks, so no editor can have changed them.
    """

    file: Source
    line: int
    places: Mapping[str, int]
    header: Sequence[str]
    record: Sequence[Any]
    verbatim: bool = False

    def __contains__(self, field: str) -> bool:
        return field in self.places

    def __getitem__(self, field: str) -> str:
        """The field as text."""
        value = self.value(field)
        if isinstance(value, str):
            return value
        if value is None:
            raise self.error(f"no value for {field!r}")
        if isinstance(value, list | dict):
            raise self.error(f"{self.column(field)!r} holds a list or an object; name another")
        return readable_json(value)

    def value(self, field: str) -> Any:
        """The field as its format typed it, or None."""
        return self.record[self.places[field]] if field in self.places else None

    def column(self, field: str) -> str:
        """The header under which the field was found."""
        return self.header[self.places[field]]

    def as_dict(self) -> dict[str, Any]:
        return dict(zip(self.header, self.record, strict=False))

    def error(self, problem: object) -> InputError:
        return self.file.error(self.line, problem)

    def integer(self, field: str) -> int:
        try:
            return int(self[field])
        except ValueError:
            raise self.error(f"{field} {self[field][:40]!r} is no whole number") from None


@dataclass
class Wanted:
    """The fields to ask a table for, the `flags` that name their columns, and lines to forgive."""

    columns: Columns
    optional: Collection[str] = ()
    flags: Mapping[str, str] | None = None
    broken_lines: Collection[int] = ()

    def __post_init__(self) -> None:
        self.columns = {x: list(map(normal_name, names)) for x, names in self.columns.items()}
        self.required = [field for field in self.columns if field not in self.optional]
        self.names_text = len(self.columns.get("text", ())) == 1  # rather than having it found
        self._last: tuple[Sequence[str], dict[str, int]] | None = None

    def found_in(self, header: Collection[str]) -> dict[str, str]:
        """The name under which the header has each field, for those that it has."""
        present = set(map(normal_name, header))
        found = {field: [x for x in names if x in present] for field, names in self.columns.items()}
        return {field: names[0] for field, names in found.items() if names}

    def missing(self, place: object, header: Sequence[str]) -> MissingColumnError:
        """The error for the first required field that the header lacks."""
        found = self.found_in(header)
        field = next((x for x in self.required if x not in found), self.required[0])
        return MissingColumnError(place, self.columns[field], header, (self.flags or {}).get(field))

    def places(self, file: Source, line: int, header: Sequence[str]) -> dict[str, int]:
        if self._last is not None and self._last[0] == header:  # JSON repeats it in every row
            return self._last[1]
        if not (found := self.found_in(header)).keys() >= set(self.required):
            raise self.missing(f"{file.path}, {file.unit} {line}", header)
        names, places = list(map(normal_name, header)), {}
        for field, name in found.items():
            if names.count(name) > 1:
                raise file.error(line, f"two columns are named {name!r}; rename one")
            places[field] = names.index(name)
        self._last = (header, places)
        return places


@lru_cache(maxsize=1024)
def normal_name(name: str) -> str:
    return re.sub(r"[\s_-]+", "_", name.strip().strip('"').lower())


def rival_text_column(row: Row) -> str | None:
    """Another column that may hold the posts just as well as the one that was taken."""
    chosen = normal_name(row.column("text"))
    rivals = () if chosen == "text" else {*TEXT_HEADERS} - {chosen}
    return next((name for name in row.header if normal_name(name) in rivals), None)

"""What a user can say about a file, where it is not found by itself."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, fields
from typing import Any, Self

from datamodules.errors import InputError
from datamodules.io.rows import TEXT_HEADERS


@dataclass(frozen=True)
class FileOptions:
    """The columns and the encoding of a file of posts. What is None is looked for."""

    text_column: str | None = None
    spans_column: str | None = None
    label_columns: Sequence[str] | None = None
    id_column: str | None = None
    encoding: str | None = None

    def __post_init__(self) -> None:
        if isinstance(self.label_columns, str):
            object.__setattr__(self, "label_columns", [self.label_columns])
        if self.encoding is not None:
            try:
                "".encode(self.encoding)
            except (LookupError, ValueError):
                problem = f"there is no encoding {self.encoding!r}"
                raise InputError(f"{problem}; name one such as utf-8 or cp1251") from None

    @property
    def post_columns(self) -> dict[str, Sequence[str]]:
        """The headers that a post's text and its id may have."""
        text = [self.text_column] if self.text_column else TEXT_HEADERS
        return {"text": text, "id": [self.id_column or "id"]}

    @classmethod
    def from_settings(cls, settings: Mapping[str, Any]) -> Self:
        """From arguments named as the DataModule's. Other keys are ignored."""
        return cls(**{option.name: settings.get(option.name) for option in fields(cls)})

    def as_settings(self) -> dict[str, Any]:
        """The options that are set, as plain data."""
        given = asdict(self) | {"label_columns": list(self.label_columns or ())}
        return {name: value for name, value in given.items() if value}

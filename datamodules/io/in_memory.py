"""Rows that a program holds in memory, saved as JSON Lines so that a run can reread them."""

import hashlib
import json
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from datamodules.errors import InputError
from datamodules.io.formats.objects import plain, with_class_names
from datamodules.io.storage import cache_folder, write_text


def save_rows(rows: Any, split: str) -> Path:
    """Cache a list of dicts, a pandas frame or a Hugging Face dataset, named after its content."""
    is_dataset = hasattr(rows, "column_names") and getattr(rows, "features", None) is not None
    features, lines = rows.features.to_dict() if is_dataset else {}, []
    for number, row in enumerate(_records(rows, split), 1):
        record = {"text": row} if isinstance(row, str) else row
        if not isinstance(record, Mapping):
            raise InputError(f"{split}, row {number} is a {type(row).__name__}; pass dicts")
        try:
            lines.append(json.dumps(with_class_names(plain(record), features)) + "\n")
        except ValueError as error:
            raise InputError(f"{split}, row {number}: {error}") from error
    if not lines:
        raise InputError(f"{split} has no rows")
    text = "".join(lines)
    path = cache_folder() / "rows" / f"rows-{hashlib.sha256(text.encode()).hexdigest()[:12]}.jsonl"
    if not path.is_file():
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # the posts may be private
        write_text(path, text)
    return path.absolute()


def _records(rows: Any, split: str) -> Iterable[Any]:
    if hasattr(rows, "iterrows"):
        if not rows.columns.is_unique:
            raise InputError(f"{split} has two columns of one name; rename one")
        has_named_index = rows.index.name is not None and rows.index.name not in rows.columns
        return list((rows.reset_index() if has_named_index else rows).to_dict("records"))
    if isinstance(rows, Mapping) or not isinstance(rows, Iterable):
        raise InputError(
            f"{split} is a {type(rows).__name__}; pass a path, a list of dicts, a pandas frame or "
            "one split of a Hugging Face dataset"
        )
    return rows

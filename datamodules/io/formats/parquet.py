"""Parquet, through pyarrow."""

import json
from collections.abc import Iterator

from datamodules.errors import InputError
from datamodules.io.formats.objects import object_row, plain, with_class_names
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import Source, TextFile

_BATCH_ROWS = 1024


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    source = Source(file.path, "row")
    for number, record in enumerate(_records(file), 1):
        yield object_row(source, number, record, wanted)


def _records(file: TextFile) -> Iterator[dict[str, object]]:
    from pyarrow import ArrowException
    from pyarrow.parquet import ParquetFile

    try:
        with ParquetFile(file.path) as table:
            described = json.loads((table.schema_arrow.metadata or {}).get(b"huggingface", "{}"))
            features = described.get("info", {}).get("features", {})
            for batch in table.iter_batches(_BATCH_ROWS):
                for record in batch.to_pylist():
                    yield with_class_names(plain(record), features)
    except (ArrowException, OSError, ValueError) as error:
        problem = str(error).partition("\n")[0]
        raise InputError(
            f"{file.path} cannot be read as Parquet; save it again: {problem}"
        ) from error

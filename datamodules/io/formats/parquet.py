"""Parquet, through pyarrow."""

import json
from collections.abc import Iterator

from pyarrow import ArrowException
from pyarrow.parquet import ParquetFile

from datamodules.errors import InputError
from datamodules.io.formats.objects import object_row, plain, with_class_names
from datamodules.io.rows import Row, Wanted
from datamodules.io.textfiles import Source, TextFile


def rows(file: TextFile, wanted: Wanted) -> Iterator[Row]:
    source = Source(file.path, "row")
    try:
        with ParquetFile(file.path) as table:
            described = json.loads((table.schema_arrow.metadata or {}).get(b"huggingface", "{}"))
            features = described.get("info", {}).get("features", {})
            records = (x for batch in table.iter_batches(1024) for x in batch.to_pylist())
            for number, record in enumerate(records, 1):
                yield object_row(source, number, with_class_names(plain(record), features), wanted)
    except InputError:
        raise
    except (ArrowException, OSError, ValueError) as error:
        problem = "cannot be read as Parquet; save it again: " + str(error).partition("\n")[0]
        raise InputError(f"{file.path} {problem}") from error

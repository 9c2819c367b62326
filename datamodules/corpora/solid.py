"""SOLID's format: tweets with the average confidence of several models in place of a label."""

import logging
import random
from collections.abc import Sequence
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example
from datamodules.io.annotations.annotation import checked_id
from datamodules.io.label_cells import LABEL_HEADERS, share_of
from datamodules.io.options import FileOptions
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile
from datamodules.sampling import sample_stream

log = logging.getLogger(__name__)


def is_scored(file: TextFile, options: FileOptions) -> bool:
    """Whether a table has ids and scores, and no labels."""
    columns = _columns(options) | {"label": options.label_columns or LABEL_HEADERS}
    try:
        first = next(read_table(file, columns, optional=["text", "label"]))
    except (InputError, StopIteration):
        return False
    if "label" in first or options.label_columns:
        return False
    if "text" not in first:
        raise InputError(
            f"{file.path} has ids and scores but no text, as SOLID's public release does; ask its "
            "organisers for the file with the tweets, or name the text with --data.text_column"
        )
    return True


def read_scored(
    path: str | Path | TextFile,
    size: int | None = None,
    seed: int = 0,
    options: FileOptions | None = None,
) -> list[Example]:
    """All rows, or a uniform sample in random order. Only the sample is ever in memory."""
    generator, options = random.Random(seed), options or FileOptions()
    file = path if isinstance(path, TextFile) else TextFile(path, options.encoding)
    labelled = (
        (row, share_of(row, "average") >= 0.5) for row in read_table(file, _columns(options))
    )
    kept, seen = sample_stream(labelled, size, generator)
    if not kept:
        raise InputError(f"{file.path} has no posts")
    if seen > len(kept):
        log.info(
            "%s: sampled %d of %d rows; --data.solid_rows sets how many", file.path, size, seen
        )
    if size is not None:
        generator.shuffle(kept)
    examples: dict[str, Example] = {}
    for row, offensive in kept:
        if (name := checked_id(row)) in examples:
            raise row.error(f"the id {name!r} is repeated")
        examples[name] = Example(name, row["text"], labels={OFFENSIVE: float(offensive)})
    return list(examples.values())


def _columns(options: FileOptions) -> dict[str, Sequence[str]]:
    return options.post_columns | {"average": ("average", "avg_conf")}

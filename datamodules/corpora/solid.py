"""SOLID's format: tweets with the average confidence of several models in place of a label."""

import logging
import random
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example
from datamodules.io.label_cells import LABEL_HEADERS
from datamodules.io.posts import new_id
from datamodules.io.tables import TEXT_HEADERS, Row, has_columns, read_table
from datamodules.sampling import sample_stream

log = logging.getLogger(__name__)

_COLUMNS = {"id": ("id",), "text": TEXT_HEADERS, "average": ("average", "avg_conf")}


def is_scored(path: str | Path) -> bool:
    """Whether a table has scores and no labels."""
    if has_columns(path, {"label": LABEL_HEADERS}):
        return False
    if has_columns(path, _COLUMNS):
        return True
    if has_columns(path, {name: _COLUMNS[name] for name in ("id", "average")}):
        raise InputError(
            f"{path} has ids and scores but no text, as SOLID's public release does; ask its "
            "organisers for the file with the tweets, or train on --data.dataset olid"
        )
    return False


def read_scored(path: str | Path, size: int | None = None, seed: int = 0) -> list[Example]:
    """All rows, or a uniform sample in random order. Only the sample is ever in memory."""
    generator = random.Random(seed)
    labelled = ((row, _is_offensive(row)) for row in read_table(path, _COLUMNS))
    kept, seen = sample_stream(labelled, size, generator)
    if not kept:
        raise InputError(f"{path} has a header but no posts")
    if seen > len(kept):
        log.info("%s: sampled %d of %d rows; --data.solid_rows sets how many", path, size, seen)
    if size is not None:
        generator.shuffle(kept)
    examples: dict[str, Example] = {}
    for row, offensive in kept:
        name = new_id(row, row["id"], examples)
        examples[name] = Example(name, row["text"], labels={OFFENSIVE: float(offensive)})
    return list(examples.values())


def split_scored(sample: list[Example], share: float) -> tuple[list[Example], list[Example]]:
    """Train and validation, stratified, with exactly that share of a shuffled sample held out."""
    if len(sample) < 2:
        raise InputError(f"{len(sample)} posts are too few to split; add more, or pass --data.val")
    count = min(len(sample) - 1, max(1, round(share * len(sample))))
    ordered = sorted(range(len(sample)), key=lambda index: bool(sample[index].offensive))
    held = {ordered[(2 * n + 1) * len(sample) // (2 * count)] for n in range(count)}
    return [e for n, e in enumerate(sample) if n not in held], [sample[n] for n in sorted(held)]


def _is_offensive(row: Row) -> bool:
    try:
        average = float(row["average"].replace(",", "."))
    except ValueError:
        average = -1
    if not 0 <= average <= 1:
        raise row.error(f"the average {row['average'][:40]!r} is no number from 0 to 1")
    return average >= 0.5

"""Gold and predictions for scoring, of spans or of labels, from whatever holds them."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from datamodules.examples import OFFENSIVE, Example, Gold, Split, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.labels import is_labels_file, read_labels
from datamodules.io.posts import read_posts
from datamodules.io.predictions import is_predictions_file, read_span_predictions, require_same_ids
from datamodules.io.textfiles import TextFile
from datamodules.splits import DATASETS, Splits
from zoo.tasks import Task


def task_of(predictions: str | Path) -> Task:
    if Path(predictions).is_dir():
        return "labels" if any(Path(predictions).glob("labels-*.csv")) else "spans"
    if is_labels_file(predictions):
        return "labels"
    file = TextFile(predictions)
    number, line = next(file.numbered(), (1, ""))
    if "[" not in line:
        raise file.error(number, f"expected id<TAB>[offsets] or id,LABEL, found {line[:40]!r}")
    return "spans"


def find_gold(source: str, task: Task, split: Split, root: str | None) -> list[Example]:
    """From a file, or a dataset's split."""
    if source in DATASETS and not Path(source).is_file():
        return Splits(Gold[task.upper()], CorpusStore(root), source)[split]
    return read_gold(source, task)


def read_gold(path: str | Path, task: Task) -> list[Example]:
    """From a table, or from a file in a submission format, whose posts then have no text."""
    if task == "spans" and is_predictions_file(path):
        return [
            Example(name, "", gold_spans(offsets))
            for name, offsets in read_span_predictions(path).items()
        ]
    if task == "labels" and is_labels_file(path):
        return [
            Example(name, "", labels={OFFENSIVE: float(label)})
            for name, label in read_labels(path).items()
        ]
    return read_posts(path, Gold[task.upper()])


def read_predictions(path: str | Path, task: Task) -> Mapping[str, Any]:
    return read_span_predictions(path) if task == "spans" else read_labels(path)


def read_answers(path: str | Path, gold: list[Example], task: Task) -> list[Any]:
    """The offsets or label predicted for each gold post, from a file or a run folder."""
    predicted = read_predictions(path, task)
    require_same_ids([post.id for post in gold], predicted, str(path))
    return [predicted[post.id] for post in gold]

"""Gold and predictions for scoring, from whatever file, folder or dataset holds them."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example, Gold, Schema, Split, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.label_cells import names_a_class
from datamodules.io.labels import is_labels_file, read_labels
from datamodules.io.options import FileOptions
from datamodules.io.posts import AnnotatedPosts, read_posts
from datamodules.io.predictions import is_predictions_file, read_span_predictions, require_same_ids
from datamodules.io.textfiles import TextFile
from datamodules.splits import DATASETS, Splits
from zoo.metrics.labels import NOT
from zoo.runs.ensemble import gold_of_run
from zoo.runs.record import RECORD_FILE, Record, read_record, task_of_run
from zoo.tasks import Task, task_for
from zoo.tasks.base import Answer
from zoo.tasks.offensive import Offensive


def gold_needed(predictions: Path) -> Gold:
    """Whether a predictions file or a run folder answers with spans or with labels."""
    if predictions.is_dir():
        if record := read_record(predictions):
            return Gold.SPANS if task_of_run(predictions, record).marks_words else Gold.LABELS
        return Gold.LABELS if any(predictions.glob("labels-*.csv")) else Gold.SPANS
    if is_labels_file(predictions):
        return Gold.LABELS
    file = TextFile(predictions)
    number, line = next(file.numbered(), (1, ""))
    if "[" not in line:
        raise file.error(number, f"expected id<TAB>[offsets] or id,LABEL, found {line[:40]!r}")
    return Gold.SPANS


def find_gold(
    source: str,
    needed: Gold,
    split: Split,
    root: str | None,
    options: FileOptions,
    like: Schema | None = None,
) -> list[Example]:
    """From a dataset's split, a run's own posts, a table, or a predictions file, which has no text.

    A table's labels are read `like` those of the model that is scored.
    """
    if source in DATASETS and not Path(source).is_file():
        return Splits(needed, CorpusStore(root), source)[split]
    if (folder := Path(source).expanduser()).is_dir():
        return _posts_of_run(folder, needed, split, CorpusStore(root))
    if options == FileOptions(encoding=options.encoding):
        if (
            Gold.SPANS in needed
            and TextFile(source).is_text
            and is_predictions_file(source, options.encoding)
        ):
            offsets = read_span_predictions(source, options.encoding).items()
            return [Example(name, "", gold_spans(marked)) for name, marked in offsets]
        if Gold.LABELS in needed and is_labels_file(source, options.encoding, strict=True):
            return _labelled_ids(source, options.encoding, like or Schema())
    return read_posts(source, needed, options, like=like)


def trained_schema(predictions: Path) -> Schema | None:
    """The labels that a run's model knows. A predictions file does not say."""
    record = read_record(predictions)
    return task_of_run(predictions, record).schema if record else None


def task_of_gold(needed: Gold, gold: Sequence[Example]) -> Task:
    return task_for(needed, Schema.of(gold))


def predictions_file(path: Path, task: Task, split: Split) -> Path:
    """The file itself, or that of a run folder's main decoding."""
    return path / next(iter(task.files(split).values())) if path.is_dir() else path


def read_answers(
    path: Path, task: Task, gold: Sequence[Example], split: Split = "test"
) -> list[Answer]:
    """What a predictions file or a run folder says about each gold post.

    It may also answer for posts that the gold file holds and nobody annotated.
    """
    if record := read_record(path):
        task_of_run(path, record).require_fitting_gold(gold if not task.marks_words else [])
    predicted = task.read_answers(predictions_file(path, task, split))
    for post in gold.unannotated if isinstance(gold, AnnotatedPosts) else ():
        predicted.pop(post.id, None)
    if record and _held_out_a_share(record, split) and predicted.keys() < {x.id for x in gold}:
        raise InputError(
            f"{path} was scored on {len(predicted)} posts that it held out of its training file; "
            f"to use those, pass {path} as the gold too"
        )
    require_same_ids([post.id for post in gold], predicted, str(path))
    if not task.marks_words:
        _refuse_verdicts_for_labels(path, predicted.values(), task.schema.labels)
    return [predicted[post.id] for post in gold]


def _refuse_verdicts_for_labels(
    path: Path, answers: Iterable[Answer], names: Sequence[str]
) -> None:
    if OFFENSIVE not in names and set().union(*answers) - {NOT} == {OFFENSIVE}:
        raise InputError(
            f"{path} says only OFF or NOT, and the gold has {', '.join(names):.200}; "
            "name one column of yes or no with --data.label_columns"
        )


def _held_out_a_share(record: Record, split: Split) -> bool:
    settings = record.get("data", {}).get("settings", {})
    return bool(settings.get("train")) and not (settings.get(split) or settings.get("dataset"))


def _posts_of_run(folder: Path, needed: Gold, split: Split, store: CorpusStore) -> AnnotatedPosts:
    if (record := read_record(folder)) is None:
        raise InputError(f"{folder} has no {RECORD_FILE}; pass a gold file, a dataset or a run")
    if split not in record.get("scores", {}):
        command = "validate" if split == "val" else split
        raise InputError(f"{folder} has no {split} posts yet; run lightning {command} for it first")
    posts, is_known = gold_of_run(folder, record, split, store), task_for(needed).is_known
    if not any(map(is_known, posts)):
        raise InputError(f"the posts of {folder} have no gold for these predictions; pass others")
    return AnnotatedPosts(filter(is_known, posts), filterfalse(is_known, posts))


def _labelled_ids(path: str, encoding: str | None, like: Schema) -> list[Example]:
    cells = read_labels(path, str, encoding)
    several = len(like.labels) > 1 and not like.exclusive
    if several or any("|" in cell for cell in cells.values()):
        listed = {post: set(cell.split("|")) - {"NOT"} for post, cell in cells.items()}
        names = sorted(set().union(*listed.values()))
        return [Example(x, "", labels={n: float(n in listed[x]) for n in names}) for x in listed]
    # Beside OFF, any other name is a mistake, and no third class.
    if OFFENSIVE in cells.values() or not any(map(names_a_class, cells.values())):
        answers = read_labels(path, Offensive(Schema()).parse, encoding).items()
        return [Example(post, "", labels={OFFENSIVE: float(bool(x))}) for post, x in answers]
    return [Example(post, "", labels={cell: 1.0}, exclusive=True) for post, cell in cells.items()]

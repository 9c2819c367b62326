"""Gold and predictions for scoring, from whatever file, folder or dataset holds them."""

from collections.abc import Iterable, Sequence
from itertools import filterfalse
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example, Gold, Schema, Split, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.label_cells import names_a_class
from datamodules.io.label_predictions import is_labels_file, read_labels
from datamodules.io.options import FileOptions
from datamodules.io.posts import AnnotatedPosts, read_posts
from datamodules.io.span_predictions import (
    is_predictions_file,
    read_span_predictions,
    require_same_ids,
)
from datamodules.io.textfiles import TextFile
from datamodules.splits import DATASETS, Splits
from zoo.metrics.macro_f1 import NOT
from zoo.runs.folder import RunFolder
from zoo.runs.record import RECORD_FILE
from zoo.tasks import Task, task_for
from zoo.tasks.base import Answer
from zoo.tasks.offensive import Offensive


def gold_needed(predictions: Path) -> Gold:
    """Whether a predictions file or a run folder answers with spans or with labels."""
    if predictions.is_dir():
        if run := run_of(predictions):
            return Gold.SPANS if run.task.marks_words else Gold.LABELS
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
        return _posts_of_run(RunFolder(folder, CorpusStore(root)), needed, split)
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


def run_of(predictions: Path, split: Split = "test", root: str | None = None) -> RunFolder | None:
    """The run that a folder holds, or that a file holds predictions of."""
    is_folder = predictions.is_dir()
    run = RunFolder(predictions if is_folder else predictions.parent, CorpusStore(root))
    names = task_for(Gold.SPANS | Gold.LABELS).files(split).values()
    return run if (is_folder or predictions.name in names) and run.record else None


def trained_schema(predictions: Path) -> Schema | None:
    """The labels that a run's model knows. A predictions file does not say."""
    return run.task.schema if predictions.is_dir() and (run := run_of(predictions)) else None


def task_of_gold(needed: Gold, gold: Sequence[Example]) -> Task:
    return task_for(needed, Schema.of(gold))


def predictions_file(path: Path, task: Task, split: Split) -> Path:
    """The file itself, or that of a run folder's main decoding."""
    return path / next(iter(task.files(split).values())) if path.is_dir() else path


def whole_file(gold: Sequence[Example]) -> list[Example]:
    """The gold with the posts beside it that nobody annotated, which a model answers for too."""
    return [*gold, *(gold.unannotated if isinstance(gold, AnnotatedPosts) else ())]


def read_answers(
    path: Path, task: Task, gold: Sequence[Example], split: Split = "test", root: str | None = None
) -> list[Answer]:
    """What a predictions file or a run folder says about each gold post.

    A run's posts are matched by their text. A bare file has only its ids.
    """
    file = predictions_file(path, task, split)
    if run := run_of(path, split, root):
        run.task.require_fitting_gold(gold if not task.marks_words else [])
        predicted = dict(run.answers(split, posts_of(run, split, gold), file, task))
    else:
        predicted = task.read_answers(file)
    for post in whole_file(gold)[len(gold) :]:
        predicted.pop(post.id, None)
    require_same_ids([post.id for post in gold], predicted, str(path))
    if not task.marks_words:
        _refuse_verdicts_for_labels(path, predicted.values(), task.schema.labels)
    return [predicted[post.id] for post in gold]


def posts_of(run: RunFolder, split: Split, gold: Sequence[Example]) -> list[Example]:
    """The gold, with or without its file's unannotated posts, as the run was scored."""
    return list(gold) if run.described(split)["posts"] == len(gold) else whole_file(gold)


def _refuse_verdicts_for_labels(
    path: Path, answers: Iterable[Answer], names: Sequence[str]
) -> None:
    if OFFENSIVE not in names and set().union(*answers) - {NOT} == {OFFENSIVE}:
        raise InputError(
            f"{path} says only OFF or NOT, and the gold has {', '.join(names):.200}; "
            "name one column of yes or no with --data.label_columns"
        )


def _posts_of_run(run: RunFolder, needed: Gold, split: Split) -> AnnotatedPosts:
    if not run.record:
        raise InputError(f"{run} has no {RECORD_FILE}; pass a gold file, a dataset or a run")
    posts, is_known = run.gold(split), task_for(needed).is_known
    if not any(map(is_known, posts)):
        raise InputError(f"the posts of {run} have no gold for these predictions; pass others")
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

"""Posts with spans, labels, both or neither, from a table or an annotation tool's export."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from statistics import fmean

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.io.annotations import columns, label_studio, prodigy, shifts
from datamodules.io.annotations.annotation import NOT_ANNOTATED, Annotation
from datamodules.io.annotations.labels import Labels, attribute_values, label_values
from datamodules.io.annotations.offsets import merged, place_spans
from datamodules.io.options import FileOptions
from datamodules.io.rows import MissingColumnError, Row, rival_text_column
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile
from datamodules.votes import majority_spans

log = logging.getLogger(__name__)

_MAX_KINDS = 100
_FLAGS = {
    "text": "--data.text_column",
    "id": "--data.id_column",
    "spans": "--data.spans_column",
    "label": "--data.label_columns",
}


class AnnotatedPosts(list[Example]):
    """Posts with gold. `unannotated` has the file's other posts, which a prediction may cover."""

    def __init__(self, posts: Iterable[Example], unannotated: Iterable[Example] = ()) -> None:
        super().__init__(posts)
        self.unannotated = list(unannotated)


def read_posts(
    path: str | Path | TextFile,
    gold: Gold,
    options: FileOptions | None = None,
    broken_lines: Collection[int] = (),
    like: Schema | None = None,
) -> AnnotatedPosts:
    """Every post that has some of the gold. The others are left out, and counted in the log.

    Args:
        path: A file in any format that `read_table` reads. Without an id column, its rows count
            from 0.
        gold: What to read besides the text.
        options: Its columns and encoding, where they are not found.
        broken_lines: Lines of a public corpus that are known to be malformed.
        like: The labels of the training set, when this is a validation or test file.
    """
    options = options or FileOptions()
    file = path if isinstance(path, TextFile) else TextFile(path, options.encoding)
    try:
        rows = _read_rows(file, gold, options, broken_lines)
        annotations = _annotations(rows, gold, options)
    except MissingColumnError as error:
        raise InputError(f"{error}\nName the column with {_FLAGS[error.field]}") from error
    place_spans(annotations)
    _spell_kinds_alike(annotations)
    posts = _posts(annotations, gold, like or Schema())
    if not rows[0].verbatim and not any(annotation.counts for annotation in annotations):
        posts = shifts.undo_crlf(file.path, posts)
        shifts.refuse_padding(file.path, posts)
    shifts.refuse_inclusive_ends(file.path, posts)
    kept, everything = {post.id for post in posts}, _first_rows(annotations).items()
    return AnnotatedPosts(
        posts, (Example(x, row["text"]) for x, row in everything if x not in kept)
    )


def _read_rows(
    file: TextFile, gold: Gold, options: FileOptions, broken_lines: Collection[int]
) -> list[Row]:
    headers = columns.headers(gold, options)
    required = {"text", "id"} if options.id_column else {"text"}
    rows = list(read_table(file, headers, headers.keys() - required, broken_lines))
    if not rows:
        raise InputError(f"{file.path} has no posts")
    if not options.text_column and (rival := rival_text_column(rows[0])):
        log.warning(
            "%s: the posts are taken from %r, not %r; --data.text_column chooses",
            *(file.path, rows[0].header[rows[0].places["text"]], rival),
        )
    return rows


def _annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> list[Annotation]:
    if label_studio.is_export(rows):
        annotations = list(label_studio.annotations(rows, gold, options))
    elif prodigy.is_export(rows):
        annotations = list(prodigy.annotations(rows, gold, options))
    else:
        annotations = list(columns.annotations(rows, gold, options))
    counted = [annotation for annotation in annotations if not annotation.left_out]
    has_spans = any(annotation.spans is not None for annotation in counted)
    lacks_spans = Gold.SPANS in gold and not has_spans and not any("spans" in row for row in rows)
    has_labels = any(annotation.labels for annotation in counted)
    if counted and lacks_spans and (options.spans_column or not has_labels):
        names = columns.headers(gold, options)["spans"]
        raise MissingColumnError(rows[0].file.path, "spans", names, rows[0].header)
    if counted and gold == Gold.LABELS and not has_labels:
        if any("label" in row for row in rows):
            raise InputError(
                f"{rows[0].file.path} has spans under 'label', and no labels for whole posts; "
                "use a tagger, or name another column with --data.label_columns"
            )
        raise MissingColumnError(rows[0].file.path, "label", ["label", "labels"], rows[0].header)
    return annotations


def _spell_kinds_alike(annotations: Sequence[Annotation]) -> None:
    """Kinds that differ only in case are one, as most spans spell it."""
    kinds = Counter(span.kind for x in annotations for span in x.spans or () if span.kind)
    if len(kinds) > _MAX_KINDS:
        raise annotations[0].row.error(
            f"the spans have {len(kinds):,} kinds, and the limit is {_MAX_KINDS}; "
            "a span's third item is its kind, and not its text"
        )
    spellings = {kind.casefold(): kind for kind, _ in reversed(kinds.most_common())}
    for annotation in annotations:
        if annotation.spans and len(spellings) < len(kinds):
            annotation.spans = [
                span._replace(kind=span.kind and spellings[span.kind.casefold()])
                for span in annotation.spans
            ]


def _posts(annotations: Sequence[Annotation], gold: Gold, like: Schema) -> list[Example]:
    rows = _first_rows(annotations)
    if not gold:
        return [Example(name, row["text"]) for name, row in rows.items()]
    counted = _one_for_each_annotator([x for x in annotations if not x.left_out])
    read_labels = attribute_values if gold == Gold.SPANS | Gold.LABELS else label_values
    labels, exclusive = read_labels(counted, like)
    left_out = Counter(x.left_out for x in annotations if x.left_out)
    by_post: dict[str, list[tuple[Annotation, Labels]]] = defaultdict(list)
    for annotation, values in zip(counted, labels, strict=True):
        if annotation.spans is not None or values:
            by_post[annotation.post].append((annotation, values))
        else:
            left_out[NOT_ANNOTATED] += 1
    path = annotations[0].row.file.path
    counts = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items())
    if not by_post:
        raise InputError(f"{path} has no annotated post ({counts}); annotate some first")
    if left_out:
        log.warning("%s: left out %s", path, counts)
    return [_post(name, rows[name], by_post[name], exclusive) for name in rows if name in by_post]


def _first_rows(annotations: Sequence[Annotation]) -> dict[str, Row]:
    """Each post's first row. An id may come again only with the same text and an annotator."""
    rows: dict[str, Row] = {}
    for annotation in annotations:
        row = annotation.row
        first = rows.setdefault(annotation.post, row)
        if first is not row and (annotation.annotator is None or first["text"] != row["text"]):
            raise row.error(
                f"the id {annotation.post!r} is repeated; name a column of unique ids with "
                "--data.id_column, or give the rows of one post an annotator column"
            )
    return rows


def _one_for_each_annotator(annotations: Sequence[Annotation]) -> list[Annotation]:
    """Someone who saw a post twice, as for two kinds of span, still has one vote."""
    joined: dict[tuple[str, str | None], Annotation] = {}
    for annotation in annotations:
        first = joined.setdefault((annotation.post, annotation.annotator), annotation)
        if first is not annotation:
            first.labels |= annotation.labels
            if first.spans is None:
                first.spans = annotation.spans
            else:
                first.spans += annotation.spans or ()
    return list(joined.values())


def _post(
    name: str, row: Row, annotated: Sequence[tuple[Annotation, Labels]], exclusive: bool
) -> Example:
    """Several annotators' spans become votes, and their labels become shares."""
    votes = tuple(merged(x.spans) for x, _ in annotated if x.spans is not None)
    given = [labels for _, labels in annotated if labels]
    shares = {
        label: fmean([x.get(label, 0) for x in given if exclusive or label in x])
        for label in dict.fromkeys(label for labels in given for label in labels)
    }
    exclusive = exclusive and bool(shares)
    if len(votes) > 1:
        return Example(name, row["text"], majority_spans(votes), shares, exclusive, votes)
    return Example(name, row["text"], votes[0] if votes else None, shares, exclusive)

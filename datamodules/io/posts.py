"""Posts with spans, labels, both or neither, from a table or an annotation tool's export."""

import logging
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from pathlib import Path
from statistics import fmean

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Schema
from datamodules.io.annotations import columns, label_studio, offsets, prodigy
from datamodules.io.annotations.annotation import NOT_ANNOTATED, Annotation
from datamodules.io.label_cells import label_values
from datamodules.io.options import FileOptions
from datamodules.io.rows import MissingColumnError, Row, Wanted, rival_text_column
from datamodules.io.tables import read_table
from datamodules.io.textfiles import TextFile
from datamodules.votes import majority_spans

log = logging.getLogger(__name__)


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
        path: A file in any format that `read_table` reads. Rows without an id count from 0.
        gold: What to read besides the text.
        options: Its columns and encoding, where they are not found.
        broken_lines: Lines of a public corpus that are known to be malformed.
        like: The labels of the training set, when this is a validation or test file.
    """
    options = options or FileOptions()
    file = path if isinstance(path, TextFile) else TextFile(path, options.encoding)
    headers = columns.headers(gold, options)
    optional = headers.keys() - ({"text", "id"} if options.id_column else {"text"})
    flags = {"text": "--data.text_column", "id": "--data.id_column"}
    if not (rows := list(read_table(file, Wanted(headers, optional, flags, broken_lines)))):
        raise InputError(f"{file.path} has no posts")
    annotations = _annotations(rows, gold, options)
    if not options.text_column and (rival := rival_text_column(rows[0])):
        choice = f"the posts are taken from {rows[0].column('text')!r}, not {rival!r}"
        log.warning("%s: %s; --data.text_column chooses", file.path, choice)
    texts = _texts(annotations)
    if not gold:
        return AnnotatedPosts(Example(name, text) for name, text in texts.items())
    offsets.place_spans(annotations)
    posts = _posts(annotations, gold, like or Schema())
    annotated = [posts[name] for name in texts if name in posts]
    if not rows[0].verbatim and not any(s.counts for x in annotations for s in x.spans or ()):
        annotated = offsets.undo_edits(file.path, annotated)
    offsets.refuse_shift(file.path, annotated)
    return AnnotatedPosts(annotated, (Example(x, texts[x]) for x in texts if x not in posts))


def _annotations(rows: Sequence[Row], gold: Gold, options: FileOptions) -> list[Annotation]:
    layout = next((tool for tool in (label_studio, prodigy) if tool.is_export(rows)), columns)
    annotations = list(layout.annotations(rows, gold, options))
    path, counted = rows[0].file.path, [x for x in annotations if not x.left_out]
    has_spans = any(x.spans is not None for x in counted) or any("spans" in row for row in rows)
    has_labels = any(x.labels for x in counted)
    lacks_spans = Gold.SPANS in gold and not has_spans
    if counted and lacks_spans and (options.spans_column or not has_labels):
        names = columns.headers(gold, options)["spans"]
        raise MissingColumnError(path, names, rows[0].header, "--data.spans_column")
    if counted and gold == Gold.LABELS and not has_labels:
        if any("label" in row for row in rows):
            raise InputError(
                f"{path} has spans under 'label', and no labels for whole posts; "
                "use a tagger, or name another column with --data.label_columns"
            )
        raise MissingColumnError(path, ["label", "labels"], rows[0].header, "--data.label_columns")
    return annotations


def _texts(annotations: Sequence[Annotation]) -> dict[str, str]:
    """Each post's text. An id may come again only with the same text and an annotator."""
    texts: dict[str, str] = {}
    for x in annotations:
        if x.post in texts and (x.annotator is None or texts[x.post] != x.row["text"]):
            raise x.row.error(
                f"the id {x.post!r} is repeated; name a column of unique ids with "
                "--data.id_column, or give the rows of one post an annotator column"
            )
        texts[x.post] = x.row["text"]
    return texts


def _posts(annotations: Sequence[Annotation], gold: Gold, like: Schema) -> dict[str, Example]:
    # Someone who saw a post twice, as for two kinds of span, still has one vote.
    votes: dict[tuple[str, str | None], Annotation] = {}
    for x in annotations:
        if not x.left_out and (first := votes.setdefault((x.post, x.annotator), x)) is not x:
            first.labels |= x.labels
            first.spans = x.spans if first.spans is None else first.spans + (x.spans or [])
    labels, exclusive = label_values(list(votes.values()), like, as_attributes=Gold.SPANS in gold)
    left_out = Counter(x.left_out for x in annotations if x.left_out)
    by_post: dict[str, list[Annotation]] = defaultdict(list)
    for x, values in zip(votes.values(), labels, strict=True):
        x.labels = values
        if x.spans is not None or values:
            by_post[x.post].append(x)
        else:
            left_out[NOT_ANNOTATED] += 1
    path = annotations[0].row.file.path
    counts = ", ".join(f"{count:,} {reason}" for reason, count in left_out.items())
    if not by_post:
        raise InputError(f"{path} has no annotated post for this model ({counts}); annotate some")
    if left_out:
        log.warning("%s: left out %s", path, counts)
    return {name: _post(annotated, exclusive) for name, annotated in by_post.items()}


def _post(annotations: Sequence[Annotation], exclusive: bool) -> Example:
    """Several annotators' spans become votes, and their labels become shares."""
    name, text = annotations[0].post, annotations[0].row["text"]
    votes = tuple(offsets.merged(x.spans) for x in annotations if x.spans is not None)
    given = [x.labels for x in annotations if x.labels]
    shares = {
        label: fmean([x.get(label, 0) for x in given if exclusive or label in x])
        for label in dict.fromkeys(label for labels in given for label in labels)
    }
    exclusive = exclusive and bool(shares)
    if len(votes) > 1:
        return Example(name, text, majority_spans(votes), shares, exclusive, votes)
    return Example(name, text, votes[0] if votes else None, shares, exclusive)

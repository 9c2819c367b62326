"""What a file's label cells come to. That depends on all of them, and not on each alone."""

import json
import logging
from collections import Counter
from collections.abc import Sequence
from typing import Any

from datamodules.examples import ATTRIBUTES, OFFENSIVE, TOXICITY, Schema
from datamodules.io.annotations.annotation import Annotation
from datamodules.io.label_cells import is_unknown, names_a_class, number_in, share_in, single_label

log = logging.getLogger(__name__)

Labels = dict[str, float]
MAX_NAMES = 1000
_YES_OR_NO = {"yes": 1.0, "no": 0.0}


def label_values(annotations: Sequence[Annotation], like: Schema) -> tuple[list[Labels], bool]:
    """Each annotation's labels, and whether they are classes.

    `like` is what the training set has. It settles what a small file leaves open, such as
    whether its 0 and 1 are no and yes, or two of three classes.
    """
    for annotation in annotations:
        annotation.labels = _spread(annotation.labels)
    columns = list(dict.fromkeys(name for x in annotations for name in x.labels))
    known = [] if like.exclusive or like.labels == (OFFENSIVE,) else list(like.labels)
    if len(columns) != 1 or columns[0] in known:
        return list(map(_shares, annotations)), False
    cells = [x.labels.get(columns[0]) for x in annotations]
    if _are_choices(cells) or (known and any(isinstance(cell, list) for cell in cells)):
        return _choices(annotations, cells, known), False
    return _one_label(annotations, list(map(_text, cells)), like)


def attribute_values(annotations: Sequence[Annotation], like: Schema) -> tuple[list[Labels], bool]:
    """The same for a moderation model: a lone attribute keeps its name, and OFF is toxicity."""
    if like.labels == (OFFENSIVE,) or like.exclusive:
        return label_values(annotations, like)
    columns = {name for x in annotations for name in x.labels} - {TOXICITY}
    labels, exclusive = label_values(
        annotations, Schema(labels=tuple(columns)) if columns and columns <= {*ATTRIBUTES} else like
    )
    if exclusive or any(x.keys() - {OFFENSIVE} for x in labels):
        return labels, exclusive
    return [{TOXICITY: x[OFFENSIVE]} if x else {} for x in labels], False


def _spread(cells: dict[str, Any]) -> dict[str, Any]:
    """A cell such as {"insult": 1, "threat": 0} stands for several columns."""
    spread: dict[str, Any] = {}
    for name, cell in cells.items():
        spread |= cell if isinstance(cell, dict) else {name: cell}
    return spread


def _text(cell: Any) -> str:
    if isinstance(cell, list) and len(cell) < 2:
        cell = cell[0] if cell else None
    return cell.strip() if isinstance(cell, str) else json.dumps(cell, default=str)


def _shares(annotation: Annotation) -> Labels:
    """From several columns, each of which is a label."""
    labels = {}
    for name, cell in annotation.labels.items():
        if not is_unknown(text := _text(cell)):
            if (share := _YES_OR_NO.get(text.lower(), share_in(text))) is None:
                raise annotation.row.error(
                    f"the label {name!r} is {text[:40]!r}; write 0, 1 or a share between them, "
                    "or name one column of classes with --data.label_columns"
                )
            labels[str(name)] = share
    return labels


def _are_choices(cells: Sequence[Any]) -> bool:
    """Whether a post may have any number of the names, and not exactly one."""
    lists = [cell for cell in cells if isinstance(cell, list)]
    names = {_text(name) for cell in lists for name in cell}
    is_one_tick_box = len(names) == 1 and [] in lists and names_a_class(min(names))
    return is_one_tick_box or any(len(cell) > 1 for cell in lists)


def _choices(
    annotations: Sequence[Annotation], cells: Sequence[Any], known: Sequence[str]
) -> list[Labels]:
    """From lists of the labels that apply. The file's other labels do not."""
    chosen: list[list[str] | None] = []
    for annotation, cell in zip(annotations, cells, strict=True):
        listed = cell if isinstance(cell, list) else None if is_unknown(_text(cell)) else [cell]
        if not all(isinstance(name, str) for name in listed or ()):
            raise annotation.row.error(
                f"cannot tell which labels {cell!r:.40} means; list their names, or give each "
                "label a column"
            )
        chosen.append(listed and list(map(_text, listed)))
    names = list(dict.fromkeys([*known, *sorted({x for listed in chosen for x in listed or ()})]))
    _require_few(annotations[0], len(names))
    return [{} if x is None else {name: float(name in x) for name in names} for x in chosen]


def _one_label(
    annotations: Sequence[Annotation], cells: Sequence[str], like: Schema
) -> tuple[list[Labels], bool]:
    first_class = next((n for n, cell in enumerate(cells) if names_a_class(cell)), None)
    if first_class is not None and like.labels == (OFFENSIVE,) and not like.exclusive:
        raise annotations[first_class].row.error(
            f"unknown label {cells[first_class][:40]!r}; the training set has OFF and NOT, "
            "or 1 and 0"
        )
    classes = like.exclusive or first_class is not None
    if classes and not like.exclusive:
        _refuse_words_among_numbers(annotations, cells)
    labels = []
    for annotation, cell in zip(annotations, cells, strict=True):
        try:
            labels.append(single_label(cell, classes))
        except ValueError as error:
            raise annotation.row.error(error) from error
    return (_spelt_alike(annotations[0], labels, like) if classes else labels), classes


def _refuse_words_among_numbers(annotations: Sequence[Annotation], cells: Sequence[str]) -> None:
    """A "?" or a "#REF!" among zeros and ones is a slip, and no third class."""
    known = [place for place, cell in enumerate(cells) if not is_unknown(cell)]
    words = [place for place in known if number_in(cells[place]) is None]
    if words and 2 * len(words) < len(known):
        raise annotations[words[0]].row.error(
            f"the label {cells[words[0]][:40]!r} is no number, unlike most of its column; "
            "correct it, or leave the cell empty if it is unknown"
        )


def _spelt_alike(first: Annotation, labels: list[Labels], like: Schema) -> list[Labels]:
    """Classes that differ only in case are one, as training or else most posts spell it."""
    spellings: dict[str, str] = {}
    by_use = Counter(name for x in labels for name in x).most_common()
    for name in [*like.labels, *(name for name, _ in by_use)]:
        spellings.setdefault(name.casefold(), name)
    labels = [{spellings[name.casefold()]: 1.0 for name in x} for x in labels]
    counts = Counter(name for x in labels for name in x)
    _require_few(first, len(counts))
    listing = ", ".join(f"{name[:40]} ({count})" for name, count in counts.most_common(20))
    log.info("%s has %d classes: %s", first.row.file.path, len(counts), listing)
    if like.exclusive and (new := sorted(counts.keys() - set(like.labels))):
        log.warning("%s: the training set has no post of the class %r", first.row.file.path, new[0])
    return labels


def _require_few(first: Annotation, names: int) -> None:
    if names > MAX_NAMES:
        raise first.row.error(
            f"the labels have {names:,} names, and the limit is {MAX_NAMES:,}; "
            "name the right column with --data.label_columns"
        )

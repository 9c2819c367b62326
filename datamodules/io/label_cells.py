"""What label cells mean, alone and as a column: yes or no, shares, classes or ticked names."""

import json
import logging
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any

from datamodules.attributes import ATTRIBUTES, TOXICITY, attribute_named
from datamodules.examples import OFFENSIVE, Schema
from datamodules.io.annotations.annotation import Annotation
from datamodules.io.rows import Row, normal_name

log = logging.getLogger(__name__)

Labels = dict[str, float]
LABEL_HEADERS = ("label", "subtask_a", "offensive")
_YES_OR_NO = {"off": 1.0, "not": 0.0, "true": 1.0, "false": 0.0}
_UNKNOWN = {"", "null", "nan", "na", "n/a", "#n/a"}
_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?", re.IGNORECASE)
_MAX_NAMES = 1000
_ANSWERS = {"yes": 1.0, "no": 0.0}  # as the only label of a classifier, these are classes
# Names that say toxic, or that say nothing.
_TOXIC_NAMES = (
    *(TOXICITY, "toxic", "offensive", "off", "abusive", "subtask_a"),
    *("label", "labels", "cats", "class", "target", "accept"),
)


def is_unknown(cell: str) -> bool:
    return cell.strip().lower() in _UNKNOWN


def number_in(cell: str) -> float | None:
    """The number that a cell holds, with a decimal point or comma, or as a percentage."""
    digits = cell.strip().removesuffix("%").rstrip()
    if len(digits) > 50 or not _NUMBER.fullmatch(digits):
        return None
    return float(digits.replace(",", ".")) / (100 if "%" in cell else 1)


def share_in(cell: str) -> float | None:
    """The value from 0 to 1 that a cell holds, if it holds one."""
    value = _YES_OR_NO.get(cell.strip().lower(), number_in(cell))
    return value if value is not None and 0 <= value <= 1 else None


def share_of(row: Row, field: str) -> float:
    """A field that must hold a number from 0 to 1."""
    if (share := number_in(row[field])) is None or not 0 <= share <= 1:
        raise row.error(f"the {field} {row[field][:40]!r} is no number from 0 to 1")
    return share


def names_a_class(cell: str) -> bool:
    """Whether this cell makes its column one of classes."""
    return not is_unknown(cell) and share_in(cell) is None


def single_label(cell: str, classes: bool) -> Labels:
    """The labels that a table's only label column gives a post."""
    if is_unknown(cell):
        return {}
    if not classes and (share := share_in(cell)) is not None:
        return {OFFENSIVE: share}
    number = number_in(cell)
    if number is None:
        return {cell.strip(): 1.0}
    if not number.is_integer():
        raise ValueError(
            f"the label {cell[:40]!r} is no class, and not all of its column lies from 0 to 1; "
            "give every post a class, or every post a share"
        )
    return {str(int(number)): 1.0}


def usual_spellings(names: Iterable[str], preferred: Iterable[str] = ()) -> dict[str, str]:
    """Names that differ only in case are one. Each gets its preferred or commonest spelling."""
    by_use = [name for name, _ in Counter(names).most_common()]
    usual = {name.casefold(): name for name in reversed([*preferred, *by_use])}
    return {name: usual[name.casefold()] for name in by_use}


def label_values(
    annotations: Sequence[Annotation], like: Schema, as_attributes: bool
) -> tuple[list[Labels], bool]:
    """Each annotation's labels, and whether they are classes.

    `like` is what the training set has. It settles what a small file leaves open, such as whether
    its 0 and 1 are no and yes, or two of three classes. A lone column of yes and no is OFF.

    `as_attributes`, for a moderation model, a name such as obscene or INSULT becomes that of its
    attribute, and a lone column keeps its name unless that plainly means toxic.
    """
    for x in annotations:  # a cell such as {"insult": 1, "threat": 0} stands for several columns
        parts = (cell if isinstance(cell, dict) else {k: cell} for k, cell in x.labels.items())
        x.labels = {str(name): cell for part in parts for name, cell in part.items()}
    columns = list(dict.fromkeys(name for x in annotations for name in x.labels))
    has_names = not like.exclusive and like.labels != (OFFENSIVE,)
    known = list(like.labels) if has_names else []
    if len(columns) != 1 or columns[0] in known:
        names = _attribute_names(columns, known) if as_attributes else {}
        return [_shares(x, names) for x in annotations], False
    cells = [x.labels.get(columns[0]) for x in annotations]
    texts, ticks = list(map(_text, cells)), _renamed_ticks(cells, known) if as_attributes else cells
    has_ticks = _are_ticks(ticks)
    if as_attributes and has_names and not has_ticks and (name := _attribute(columns[0], texts)):
        return [_shares(x, {columns[0]: name}) for x in annotations], False
    if has_ticks or (known and any(isinstance(cell, list) for cell in cells)):
        return _ticked(annotations, ticks, known), False
    return _one_label(annotations, texts, like)


def _text(cell: Any) -> str:
    if isinstance(cell, list) and len(cell) < 2:
        cell = cell[0] if cell else None
    return cell.strip() if isinstance(cell, str) else json.dumps(cell, default=str)


def _attribute(column: str, cells: Sequence[str]) -> str | None:
    """The attribute that a lone column gives, or None if it has classes."""
    name, words = normal_name(column), {x.lower() for x in cells if not is_unknown(x)}
    if name in ATTRIBUTES[1:]:
        return name
    if not words or any(map(names_a_class, words - _ANSWERS.keys())):
        return None
    means_toxic = name.removeprefix("is_") in _TOXIC_NAMES or "off" in words
    return TOXICITY if means_toxic else attribute_named(column) or column


def _attribute_names(names: Sequence[str], known: Sequence[str]) -> dict[str, str]:
    """New names for those that stand for an attribute, unless they are `known` as they are.

    Of several names for one attribute, its own wins, or else the first.
    """
    renamed: dict[str, str] = {}
    for name in names:
        attribute = attribute_named(name)
        if attribute and name not in known and attribute not in (*names, *renamed.values()):
            renamed[name] = attribute
    return renamed


def _renamed_ticks(cells: Sequence[Any], known: Sequence[str]) -> list[Any]:
    listed = {x for cell in cells if isinstance(cell, list) for x in cell if isinstance(x, str)}
    names = _attribute_names(sorted(filter(attribute_named, listed)), known)

    def renamed(name: Any) -> Any:
        return names.get(name, name) if isinstance(name, str) else name

    return [list(map(renamed, x)) if isinstance(x, list) else renamed(x) for x in cells]


def _shares(annotation: Annotation, new_names: dict[str, str]) -> Labels:
    """From columns of which each is a label."""
    labels = {}
    for name, cell in annotation.labels.items():
        if not is_unknown(text := _text(cell)):
            if (share := _ANSWERS.get(text.lower(), share_in(text))) is None:
                raise annotation.row.error(
                    f"the label {name!r} is {text[:40]!r}; write 0, 1 or a share between them, "
                    "or name one column of classes with --data.label_columns"
                )
            labels[new_names.get(name, name)] = share
    return labels


def _are_ticks(cells: Sequence[Any]) -> bool:
    """Whether a post may have any number of the names, and not exactly one."""
    lists = [cell for cell in cells if isinstance(cell, list)]
    names = {_text(name) for cell in lists for name in cell}
    is_one_box = len(names) == 1 and names_a_class(min(names))
    has_no_civil_class = bool(names) and {*map(normal_name, names)} <= {*ATTRIBUTES}
    return any(len(x) > 1 for x in lists) or ([] in lists and (is_one_box or has_no_civil_class))


def _ticked(
    annotations: Sequence[Annotation], cells: Sequence[Any], known: Sequence[str]
) -> list[Labels]:
    """From lists of the labels that apply. The file's other labels do not."""
    chosen: list[list[str] | None] = []
    for annotation, cell in zip(annotations, cells, strict=True):
        listed = cell if isinstance(cell, list) else None if is_unknown(_text(cell)) else [cell]
        if not all(isinstance(name, str) for name in listed or ()):
            way_out = "list their names, or give each label a column"
            raise annotation.row.error(f"cannot tell which labels {cell!r:.40} means; {way_out}")
        chosen.append(listed and list(map(_text, listed)))
    names = list(dict.fromkeys([*known, *sorted({x for listed in chosen for x in listed or ()})]))
    _require_few(annotations[0], len(names))
    return [{} if x is None else {name: float(name in x) for name in names} for x in chosen]


def _one_label(
    annotations: Sequence[Annotation], cells: Sequence[str], like: Schema
) -> tuple[list[Labels], bool]:
    classes = like.exclusive or any(map(names_a_class, cells))
    numbers = [number_in(cell) is not None for cell in cells if not is_unknown(cell)]
    # A "?" or a "#REF!" among zeros and ones is a slip, and no third class.
    wants_numbers = classes and not like.exclusive and 2 * sum(numbers) > len(numbers)
    labels = []
    for annotation, cell in zip(annotations, cells, strict=True):
        if like.labels == (OFFENSIVE,) and not like.exclusive and names_a_class(cell):
            problem = "the training set has OFF and NOT, or 1 and 0"
            raise annotation.row.error(f"unknown label {cell[:40]!r}; {problem}")
        if wants_numbers and not is_unknown(cell) and number_in(cell) is None:
            raise annotation.row.error(
                f"the label {cell[:40]!r} is no number, unlike most of its column; "
                "correct it, or leave the cell empty if it is unknown"
            )
        try:
            labels.append(single_label(cell, classes))
        except ValueError as error:
            raise annotation.row.error(error) from error
    return (_spelt_alike(annotations[0], labels, like) if classes else labels), classes


def _spelt_alike(first: Annotation, labels: list[Labels], like: Schema) -> list[Labels]:
    usual = usual_spellings((name for x in labels for name in x), like.labels)
    counts = Counter(usual[name] for x in labels for name in x)
    _require_few(first, len(counts))
    listing = ", ".join(f"{name[:40]} ({count})" for name, count in counts.most_common(20))
    log.info("%s has %d classes: %s", first.row.file.path, len(counts), listing)
    if like.exclusive and (new := sorted(counts.keys() - set(like.labels))):
        log.warning("%s: the training set has no post of the class %r", first.row.file.path, new[0])
    return [{usual[name]: 1.0 for name in x} for x in labels]


def _require_few(first: Annotation, names: int) -> None:
    if names > _MAX_NAMES:
        problem = f"the labels have {names:,} names, and the limit is {_MAX_NAMES:,}"
        raise first.row.error(f"{problem}; name the right column with --data.label_columns")

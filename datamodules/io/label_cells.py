"""What the cells of a label column mean: yes or no, a share of raters, or the name of a class."""

import re

from datamodules.examples import OFFENSIVE

LABEL_HEADERS = ("label", "subtask_a", "offensive")
_YES_OR_NO = {"off": 1.0, "not": 0.0, "true": 1.0, "false": 0.0}
_UNKNOWN = {"", "null", "nan", "na", "n/a", "#n/a"}
_NUMBER = re.compile(r"[+-]?(?:[0-9]+[.,]?[0-9]*|[.,][0-9]+)(?:e[+-]?[0-9]{1,3})?", re.IGNORECASE)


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


def names_a_class(cell: str) -> bool:
    """Whether this cell makes its column one of classes."""
    return not is_unknown(cell) and share_in(cell) is None


def single_label(cell: str, classes: bool) -> dict[str, float]:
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

"""JSON for people to read, in any language, in which every number keeps its value."""

import json
import math
from contextlib import suppress
from decimal import Decimal
from typing import Any

import regex

# What could steer a terminal, end a line for some readers, or fail to encode. JSON has escaped any
# line break in a string already.
_UNSAFE = regex.compile(r"(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]")
_ONE_LINE = json.JSONEncoder(ensure_ascii=False)
_NOT_FINITE = {"nan": "null", "inf": "1e999", "-inf": "-1e999"}


class ExactNumber(float):
    """A float that is written as its `text`, such as 1e999 or a decimal of thirty digits."""

    text: str

    def __repr__(self) -> str:
        return self.text


def exact_number(text: str) -> float:
    """A JSON number as a float, which keeps the text where rounding would change its value."""
    plain = float(text)
    with suppress(ArithmeticError):  # an exponent too large even for a Decimal
        if repr(plain) == text or Decimal(repr(plain)) == Decimal(text):
            return plain
    number = ExactNumber(plain)
    number.text = text
    return number


def readable_json(value: Any, indent: int | None = None) -> str:
    """Valid JSON, in which letters stay as they are and only unsafe characters are escaped."""
    if indent or _has_odd_number([value]):
        text = _encoded(value, "\n" if indent else "", " " * (indent or 0))
    else:  # nearly every line, and quicker this way
        text = _ONE_LINE.encode(value)
    if text.isprintable():
        return text
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


def _has_odd_number(values: list[Any]) -> bool:
    for value in values:  # which grows, by what each one holds
        if isinstance(value, float):
            if isinstance(value, ExactNumber) or not math.isfinite(value):
                return True
        elif isinstance(value, (dict, list, tuple)):
            values += value.values() if isinstance(value, dict) else value
    return False


def _encoded(value: Any, margin: str, indent: str) -> str:
    """As `json.dumps`, which cannot be told how to write a float."""
    if isinstance(value, float):
        return _NOT_FINITE.get(str(value), str(value))
    if not (isinstance(value, dict | list | tuple) and value):
        return _ONE_LINE.encode(value)
    inner = margin + indent
    if isinstance(value, dict):
        names = (_ONE_LINE.encode(x if isinstance(x, str) else json.dumps(x)) for x in value)
        pairs = zip(names, value.values(), strict=True)
        brackets, items = "{}", [f"{name}: {_encoded(x, inner, indent)}" for name, x in pairs]
    else:
        brackets, items = "[]", [_encoded(x, inner, indent) for x in value]
    return brackets[0] + inner + f",{inner or ' '}".join(items) + margin + brackets[1]

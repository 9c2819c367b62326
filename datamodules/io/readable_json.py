"""JSON for people to read, in any language."""

import json
from typing import Any

import regex

# What could steer a terminal, end a line for some readers, or fail to encode. JSON has escaped any
# line break in a string already.
_UNSAFE = regex.compile(r"(?!\n)[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]")
_ONE_LINE = json.JSONEncoder(ensure_ascii=False)


def readable_json(value: Any, indent: int | None = None) -> str:
    """Letters stay as they are, and only unsafe characters are escaped."""
    text = (
        json.dumps(value, ensure_ascii=False, indent=indent) if indent else _ONE_LINE.encode(value)
    )
    if text.isprintable():  # nearly every line, and quicker this way
        return text
    return _UNSAFE.sub(lambda match: f"\\u{ord(match[0]):04x}", text)

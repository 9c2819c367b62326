"""The versions of the formats that users store. Each release reads all earlier ones."""

from datamodules.errors import InputError

CHECKPOINT = 3
RECORD = 3
POSTS = 1
PLAN = 2
SCORES = 2
BUNDLE = 3


def require_readable(found: object, newest: int, name: object) -> None:
    if type(found) is not int or found < 1:
        raise InputError(f"{name} is damaged: its format is {found!r:.40}")
    if found > newest:
        raise InputError(f"{name} has format {found}; upgrade toxic-zoo to read it")

"""Refusing settings that are out of range, before any work is done."""

from math import inf

from datamodules.errors import InputError


def require_positive(**settings: float | None) -> None:
    for name, value in settings.items():
        if value is not None and not 0 < value < inf:
            raise InputError(f"{name} must be above 0, not {value}")


def require_weight(**settings: float) -> None:
    for name, value in settings.items():
        if not 0 <= value < inf:
            raise InputError(f"{name} must be 0 or more, not {value}")


def require_share(**settings: float) -> None:
    for name, value in settings.items():
        if not 0 <= value <= 1:
            raise InputError(f"{name} must lie between 0 and 1, not {value}")


def require_choice(name: str, value: str, choices: list[str]) -> None:
    if value not in choices:
        raise InputError(f"{name} must be one of {', '.join(choices)}, not {value!r}")

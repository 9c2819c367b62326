"""What the user has said, in flags and recipes, before any default is filled in."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

import yaml

Given = dict[str, Any]
"""Values by their flag's name, such as `model.dropout`. The one given last comes last."""

_NESTED = ("config", "model", "data", "trainer", "optimizer", "lr_scheduler", "trainer.callbacks")


def given_settings(args: Sequence[str]) -> Given:
    """What this cannot read is left for the parser to refuse."""
    given: Given = {}
    for flag, following in zip(args, [*args[1:], ""], strict=True):
        if flag.startswith("--") or flag == "-c":
            name, has_value, value = flag.removeprefix("--").partition("=")
            name = {"-c": "config"}.get(name, name.removesuffix("+"))
            for key, setting in _settings(name, value if has_value else following):
                given.pop(key, None)
                given[key] = setting
    return given


def _settings(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    if name in _NESTED and isinstance(value, str):
        with suppress(OSError, ValueError, yaml.YAMLError):
            is_a_file = "{" not in value and Path(value).expanduser().is_file()
            value = yaml.safe_load(Path(value).expanduser().read_bytes() if is_a_file else value)
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _settings(f"{name}.{key}".removeprefix("config."), item)
    elif isinstance(value, list) and name in _NESTED:
        for item in value:
            yield from _settings(name, item)
    else:
        yield name.replace(".init_args", "").removesuffix(".class_path"), value

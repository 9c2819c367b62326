"""Lazy package attributes, so that light commands never import torch."""

from collections.abc import Callable, Mapping
from importlib import import_module
from typing import Any


def lazy_exports(package: str, modules: Mapping[str, str]) -> Callable[[str], Any]:
    """A module-level `__getattr__` that imports each name from its module on first use."""

    def getattr_lazily(name: str) -> Any:
        if name not in modules:
            raise AttributeError(f"{package} has no {name!r}; it has {', '.join(modules)}")
        return getattr(import_module(modules[name]), name)

    return getattr_lazily

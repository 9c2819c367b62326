"""Corpora, users' files and the one DataModule."""

from typing import TYPE_CHECKING

from datamodules.errors import InputError
from datamodules.lazy import lazy_exports

if TYPE_CHECKING:
    from datamodules.datamodule import ToxicDataModule

__all__ = ["InputError", "ToxicDataModule"]
__getattr__ = lazy_exports(__name__, {"ToxicDataModule": "datamodules.datamodule"})

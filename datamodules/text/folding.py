"""Which differences of spelling count. That depends on the language."""

import unicodedata
from dataclasses import dataclass

from datamodules.errors import InputError

_DOTLESS_I_LANGUAGES = ("tr", "az")


@dataclass(frozen=True)
class Folding:
    """Makes texts alike that differ only in case, or in accents too.

    Attributes:
        accents: Fold them. In English an accent is mostly a disguise, but Vietnamese "ngu" (stupid)
            and "ngủ" (sleep) are different words.
        dotless_i: Read a capital I as the dotless letter, as Turkish does.
    """

    accents: bool = True
    dotless_i: bool = False

    def __call__(self, text: str) -> str:
        if self.accents:
            return without_accents(text).casefold()
        text = unicodedata.normalize("NFKC", text).replace("İ", "i")  # casefold would add a dot
        return (text.replace("I", "ı") if self.dotless_i else text).casefold()


def folding_for(language: str, fold_accents: bool | None) -> Folding:
    """Unless told otherwise, only English folds its accents."""
    accents = language == "en" if fold_accents is None else fold_accents
    return Folding(accents, dotless_i=not accents and language in _DOTLESS_I_LANGUAGES)


def check_language(code: str) -> None:
    if not (len(code) == 2 and code.isascii() and code.isalpha() and code.islower()):
        raise InputError(f"--data.language must be a code such as vi or tr, not {code!r}")


def without_accents(text: str) -> str:
    parts = unicodedata.normalize("NFKD", text)
    return "".join(x for x in parts if not unicodedata.category(x).startswith("M"))

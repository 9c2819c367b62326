"""Noticing a comment in a language that the model does not know."""

import re
from collections.abc import Collection

import py3langid

from datamodules.errors import InputError

_MARGIN = 20  # log odds; short English is often ranked a little below some other language
_SAMPLE = 2000
_REPEATS = re.compile(r"(..?)\1{2,}")
_NO_LANGUAGE = "zxx"


def check_languages(codes: Collection[str]) -> None:
    """This also loads the identifier, which takes a second."""
    if unknown := set(codes) - dict(py3langid.rank("")).keys():
        raise InputError(f"{min(unknown)!r} is no language code such as en or da")


def foreign_language(text: str, known: Collection[str]) -> str | None:
    """Its code, if the text is clearly in none of the `known` ones."""
    # Repeated letters, syllables and words are no new evidence.
    words = _REPEATS.sub(r"\1", text[:_SAMPLE].lower()).split()
    ranking = py3langid.rank(" ".join(dict.fromkeys(words)))
    (likeliest, best), scores = ranking[0], dict(ranking)
    ours = max(scores[language] for language in known)
    return str(likeliest) if best - ours > _MARGIN and likeliest != _NO_LANGUAGE else None

"""Noticing a comment in a language that the model does not know."""

from collections.abc import Collection

import py3langid

_MARGIN = 20  # log odds; short English is often ranked a little below some other language
_SAMPLE = 2000
_NO_LANGUAGE = "zxx"


def foreign_language(text: str, known: Collection[str]) -> str | None:
    """Its code, if the text is clearly in none of the `known` ones."""
    distinct_words = dict.fromkeys(text[:_SAMPLE].lower().split())  # repeats are no new evidence
    ranking = py3langid.rank(" ".join(word[:30] for word in distinct_words))
    (likeliest, best), scores = ranking[0], dict(ranking)
    ours = max(scores.get(language, best) for language in known)
    return str(likeliest) if best - ours > _MARGIN and likeliest != _NO_LANGUAGE else None

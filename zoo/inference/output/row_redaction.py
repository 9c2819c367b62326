"""Masking a post's flagged words in the rest of its row, where exports often repeat the post."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain, groupby
from typing import Any

from datamodules.text.spans import Range
from datamodules.text.words import Word, split_words
from zoo.inference.inputs import Post
from zoo.inference.prediction import Prediction
from zoo.inference.redaction import mask_spans
from zoo.text.disguises import plain_words
from zoo.text.vocabulary import RUDE, ranks

_ESCAPE = re.compile(r"\\[nrt]|\\u[0-9a-fA-F]{4}|%[0-9A-F]{2}")  # in JSON as text, and in links
_IN_MANY_LINKS = ("http", "https", "www", "com", "org", "net")
_EVERYDAY_RANK = 200
_TELLING_RUN = 3


def redacted_row(post: Post, prediction: Prediction, mask: str | None) -> Post:
    """The post's row with its flagged words masked at every depth. Columns keep their names."""
    flagged = _FlaggedWords({span.text for span in prediction.spans})

    def masked(value: Any) -> Any:
        if isinstance(value, str):
            return mask_spans(value, list(flagged.places_in(value)), mask)
        if isinstance(value, list):
            return list(map(masked, value))
        if not isinstance(value, dict):
            return value
        fields: dict[str, Any] = {}
        for number, (key, item) in enumerate(value.items(), 1):
            name = masked(key)
            while name != key and (name in fields or name in value):  # two keys may mask alike
                name = f"{name} {number}"
            fields[name] = masked(item)
        return fields

    others = {name: masked(value) for name, value in post.others.items()}
    return Post(masked(post.id), prediction.redact(mask), others)


class _FlaggedWords:
    """Finds the words of flagged phrases in other text, as they are written or in disguise.

    An everyday word, like "you" in "I will kill you", counts only beside others of those words.
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._shortest_run: dict[str, int] = {}
        for reading in chain.from_iterable(map(_readings, phrases)):
            words = {word.text for word in reading}
            for word in words:
                run = min(len(words), _TELLING_RUN) if _is_everyday(word) else 1
                self._shortest_run[word] = min(run, self._shortest_run.get(word, run))

    def places_in(self, text: str) -> Iterator[Range]:
        for words in _readings(text):
            for is_flagged, group in groupby(words, lambda x: x.text in self._shortest_run):
                run = list(group)
                texts = {word.text for word in run}
                if is_flagged and any(self._shortest_run[x] <= len(texts) for x in texts):
                    yield from ((word.start, word.end) for word in run)


def _readings(text: str) -> Iterator[list[Word]]:
    """The words as written, which include those in links and tags, and the words as read."""
    written = split_words(_ESCAPE.sub(lambda escape: " " * len(escape[0]), text))
    for words in (written, plain_words(text)):
        # Every mention is read as "user", though each names someone else.
        yield [Word((text[a:b] if x == "user" else x).casefold(), a, b) for x, a, b in words]


def _is_everyday(word: str) -> bool:
    is_frequent = ranks().get(word, _EVERYDAY_RANK) < _EVERYDAY_RANK
    return word not in RUDE and (len(word) < 3 or is_frequent or word in _IN_MANY_LINKS)

"""The one filter that keeps held-out posts out of all auxiliary text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator

import regex

from datamodules.text.folding import Folding

# Lengths count letters and digits. Shorter matches are everyday phrases, not leaks.
_FRAGMENT = 20
_PASSAGE = 40
_ENGLISH = Folding()
_SENTENCE_END = re.compile(r"[.!?…\n]+")
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{N}]+")
_NOT_LETTERS_OR_MARKS = regex.compile(r"[^\p{L}\p{N}\p{M}]+|(?<![\p{L}\p{M}])\p{M}+")


def normal_form(text: str, folding: Folding = _ENGLISH) -> str:
    """What is left of a folded text without spacing, punctuation and HTML escapes."""
    plain = html.unescape(text)
    if folding.accents:  # they go with the punctuation, which is quicker than `folding`
        letters = _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", plain).casefold())
    else:
        letters = _NOT_LETTERS_OR_MARKS.sub("", folding(plain))
    return letters or "".join(text.split())


class LeakFilter:
    """Recognises a held-out post, any one of its sentences, and text that quotes from it."""

    def __init__(self, held_out: Iterable[str], folding: Folding = _ENGLISH) -> None:
        texts, self.folding = list(held_out), folding
        self._posts = {normal_form(text, folding) for text in texts}
        self._sentences = {form for text in texts for form in self._sentence_forms(text)}
        self._passages = {run for form in self._posts for run in _runs(form, _PASSAGE)}
        self._joined = " ".join(self._posts)
        self._fragments = {run for form in self._posts for run in _runs(form, _FRAGMENT)}

    def leaks(self, text: str) -> bool:
        form = normal_form(text, self.folding)
        return (
            form in self._posts
            or form in self._sentences
            or (form[:_FRAGMENT] in self._fragments and form in self._joined)
            or any(len(s) >= _FRAGMENT and s in self._sentences for s in self._sentence_forms(text))
            or not self._passages.isdisjoint(_runs(form, _PASSAGE))
        )

    def _sentence_forms(self, text: str) -> Iterator[str]:
        return filter(None, (normal_form(x, self.folding) for x in _SENTENCE_END.split(text)))


def _runs(form: str, length: int) -> Iterator[str]:
    return (form[start : start + length] for start in range(len(form) - length + 1))

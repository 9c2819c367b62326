"""The one filter that keeps held-out posts out of all auxiliary text."""

import html
import re
import unicodedata
from collections.abc import Iterable, Iterator

import regex

# Lengths count letters and digits. Shorter matches are everyday phrases, not leaks.
_FRAGMENT = 20
_PASSAGE = 40
_SENTENCE_END = re.compile(r"[.!?…\n]+")
_NOT_LETTERS = regex.compile(r"[^\p{L}\p{N}]+")


def normal_form(text: str) -> str:
    """What is left of a text without case, accents, spacing, punctuation and HTML escapes."""
    letters = _NOT_LETTERS.sub("", unicodedata.normalize("NFKD", html.unescape(text)).casefold())
    return letters or "".join(text.split())


class LeakFilter:
    """Recognises a held-out post, any one of its sentences, and text that quotes from it."""

    def __init__(self, held_out: Iterable[str]) -> None:
        texts = list(held_out)
        self._posts = {normal_form(text) for text in texts}
        self._sentences = {form for text in texts for form in _sentence_forms(text)}
        self._passages = {run for form in self._posts for run in _runs(form, _PASSAGE)}
        self._joined = " ".join(self._posts)
        self._fragments = {run for form in self._posts for run in _runs(form, _FRAGMENT)}

    def leaks(self, text: str) -> bool:
        form = normal_form(text)
        return (
            form in self._posts
            or form in self._sentences
            or (form[:_FRAGMENT] in self._fragments and form in self._joined)
            or any(len(s) >= _FRAGMENT and s in self._sentences for s in _sentence_forms(text))
            or not self._passages.isdisjoint(_runs(form, _PASSAGE))
        )


def _sentence_forms(text: str) -> Iterator[str]:
    return filter(None, map(normal_form, _SENTENCE_END.split(text)))


def _runs(form: str, length: int) -> Iterator[str]:
    return (form[start : start + length] for start in range(len(form) - length + 1))

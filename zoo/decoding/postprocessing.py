"""S-NLP's post-processing: trim punctuation, and leave a bare identity term unflagged."""

import unicodedata
from collections.abc import Iterable

from datamodules.scored import ScoredPost
from datamodules.text.spans import Range

# The paper's Table 7, without its racial slur.
IDENTITY_TERMS = (
    *("male", "female", "transgender", "heterosexual", "homosexual", "gay", "lesbian", "bisexual"),
    *("christian", "catholic", "jewish", "muslim", "islam", "hindu", "buddhist", "atheist"),
    *("black", "white", "asian", "latino", "mexican"),
)


class PostProcessor:
    def __init__(self, identity_terms: Iterable[str] = IDENTITY_TERMS) -> None:
        self.identity_terms = list(identity_terms)
        self._terms = {form for term in self.identity_terms for form in _forms(term.casefold())}

    def __call__(self, text: str, spans: Iterable[Range]) -> list[Range]:
        trimmed = (_trim(text, *span) for span in spans)
        return [(a, b) for a, b in trimmed if a < b and text[a:b].casefold() not in self._terms]

    def apply(self, post: ScoredPost) -> None:
        post.spans = _whole_words(post, self(post.example.text, post.spans))
        post.native_spans = _whole_words(post, self(post.example.text, post.native_spans))


def _whole_words(post: ScoredPost, spans: Iterable[Range]) -> list[Range]:
    """A mark that is part of a word, as in "f***", is not trimmed."""
    whole = []
    for start, end in spans:
        if (words := post.words_in((start, end))).start < words.stop:
            start = min(start, post.words[words.start][0])
            end = max(end, post.words[words.stop - 1][1])
        whole.append((start, end))
    return whole


def _forms(term: str) -> list[str]:
    forms = [term, f"{term}s", f"{term}es"]
    if term.endswith("y"):
        forms.append(f"{term[:-1]}ies")
    if term.endswith("man"):
        forms.append(f"{term[:-3]}men")
    return forms


def _trim(text: str, start: int, end: int) -> Range:
    while start < end and _is_filler(text[start]):
        start += 1
    while start < end and _is_filler(text[end - 1]):
        end -= 1
    return start, end


def _is_filler(character: str) -> bool:
    return character.isspace() or unicodedata.category(character).startswith("P")

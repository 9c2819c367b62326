"""Cutting a post into sentences, so that each can be judged as if it stood alone.

A cut depends only on the characters around it, so a sentence that is cut again stays whole.
"""

import regex

from datamodules.text.spans import Range

# What may follow a stop: quotes, brackets, emoji, and the end of some markup.
_CLOSERS = (
    r"""(?:[\p{Pe}\p{Pf}\p{Cf}\p{M}\p{ExtPict}\p{EMod}"'“*_~|`]"""
    r"|</(?i:[abius]|em|strong|span)>|\[/\w{1,9}\])*+"
)
# "f. o. o. l" is one word, but a sentence starts in "U. S. I agree".
_LETTER = r"(?<![^\W_]|\w['’])(?![IA][ '’]\p{Ll})[A-Za-z0-9$@](?![^\W_])"
_TWO_LETTERS = rf"{_LETTER}(?: ?[.!] ?| ){_LETTER}"
_AMONG_LETTERS = rf"(?<={_LETTER} ?[.!]) {_TWO_LETTERS}|(?<={_TWO_LETTERS} ?[.!]) {_LETTER}"
_STOP = rf"[.!?…‼⁇⁈⁉։؟۔।॥።]{_CLOSERS}(?=\s)(?!{_AMONG_LETTERS})"
_ABBREVIATION = r"(?<![\w'’])(?i:\w|mrs?|ms|dr|st|prof|sen|rep|gov|gen|rev|jr|sr|vs|etc|inc)\."
# After an abbreviation, an ellipsis, or a quotation that the sentence carries on from.
_IN_DOUBT = rf"""(?<={_ABBREVIATION}|\.\.|…)|(?<=["”')]) \p{{Ll}}"""

_SENTENCE_END = regex.compile(
    rf"{_STOP}(?!{_IN_DOUBT})"
    # These need no space. Between Latin letters they are a disguise.
    rf"|[。｡！？](?![。｡！？]|(?<=\p{{Latin}}.)\p{{Ll}}){_CLOSERS}"
    r"|\n[ \t\r]*+\n|\u2029|</(?i:p|div|li|blockquote)>"
)
_FRAGMENT_END = regex.compile(
    rf"{_STOP}|[\n\r\v\f\x85\u2028]|<(?i:br) ?/?>"
    # A capital after a wide gap or a signature's last mark, where a stop was left out.
    r"|(?<=[ \t)|•–—]|''| -) (?=\p{Lu}\p{Ll}|I[ '’]\p{Ll})"
    # Only between two plain words, and so never inside a link.
    r"|[.!?](?<=(?<!\S)(?!www)\p{L}{2,20}[.!?]{1,3})(?=(?:I|\p{Lu}\p{Ll}{1,20})[\s'’,])"
)


def split_sentences(text: str) -> list[list[Range]]:
    """Each sentence, as the places of its fragments. Most sentences have only one.

    A fragment ends where a sentence may or may not: at a line break, an abbreviation, an
    ellipsis, a stop that lacks its space, or a capital after a wide gap, a bracket or a dash.
    """
    return [_cut(text, *x, _FRAGMENT_END) for x in _cut(text, 0, len(text), _SENTENCE_END)]


def _cut(text: str, start: int, end: int, ending: regex.Pattern[str]) -> list[Range]:
    """The parts of `text[start:end]`, without the white space around them."""
    parts = []
    for stop in [start + match.end() for match in ending.finditer(text[start:end])] + [end]:
        if part := text[start:stop].lstrip():
            first = stop - len(part)
            parts.append((first, first + len(part.rstrip())))
        start = stop
    return parts

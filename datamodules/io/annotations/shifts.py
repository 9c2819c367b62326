"""Signs that a table's offsets were counted in another text, or another way, than we read."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.annotations.offsets import cuts_a_word

log = logging.getLogger(__name__)

_ENOUGH_SPANS = 5


def undo_crlf(path: Path, posts: list[Example]) -> list[Example]:
    """Editors and git turn the line breaks inside cells into CRLF too, which shifts the offsets.

    The reading under which more spans fit the words is the one that they were counted in.
    """
    shifted = [x for x in posts if x.spans and "\r\n" in x.text[: max(s.end for s in x.spans)]]
    if not shifted or any(x.text.count("\n") > x.text.count("\r\n") for x in posts):
        return posts
    as_saved, undone = _cut_words(shifted), _cut_words(_with_lf(shifted))
    if as_saved == undone:
        raise InputError(
            f"{path}: post {shifted[0].id} has CRLF line breaks, and its offsets could count each "
            "as one character or two; save the file with LF breaks, or as JSON Lines"
        )
    if as_saved < undone:
        return posts
    log.warning(
        "%s: the offsets count a CRLF inside a post as one character; reading it as LF", path
    )
    return _with_lf(posts)


def refuse_padding(path: Path, posts: Sequence[Example]) -> None:
    """A space that was typed after a delimiter becomes the post's first character."""
    padded = [x for x in posts if x.spans and x.text.startswith(" ")]
    stripped = [replace(x, text=x.text.lstrip(" ")) for x in padded]
    if _cut_words(padded) > _cut_words(stripped) == 0:
        raise InputError(
            f"{path}: post {padded[0].id} starts with a space, and its offsets fit the words only "
            "without it; remove the spaces that follow the delimiters"
        )


def refuse_inclusive_ends(path: Path, posts: Sequence[Example]) -> None:
    """Some corpora give a span's last character as its end."""
    ends = [(x.text, span.end) for x in posts for span in x.spans or ()]
    one_short = sum(cuts_a_word(text, end) and not cuts_a_word(text, end + 1) for text, end in ends)
    if len(ends) >= _ENOUGH_SPANS and one_short > 0.8 * len(ends):
        raise InputError(
            f"{path}: {one_short} of {len(ends)} spans stop one character before a word ends; "
            "an end is the first character after its span, so add 1 to each"
        )


def _with_lf(posts: Iterable[Example]) -> list[Example]:
    return [replace(x, text=x.text.replace("\r\n", "\n")) for x in posts]


def _cut_words(posts: Iterable[Example]) -> int:
    return sum(cuts_a_word(x.text, edge) for x in posts for s in x.spans or () for edge in s[:2])

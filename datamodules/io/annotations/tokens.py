"""Spans from a tag for each token, as CoNLL files and Hugging Face datasets give them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from datamodules.io.annotations.annotation import StatedSpan
from datamodules.io.annotations.span_cells import parsed
from datamodules.io.formats.conll import TAG
from datamodules.io.formats.objects import TOKEN_HEADERS
from datamodules.io.rows import Row

TAG_HEADERS = ("ner_tags", "tags", "bio_tags")


def tokens_of(row: Row) -> list[str] | None:
    cells = row.as_dict()
    tokens = next((parsed(cells[name]) for name in TOKEN_HEADERS if name in cells), None)
    is_words = isinstance(tokens, list) and all(isinstance(token, str) for token in tokens)
    return tokens if is_words else None


def tagged_spans(row: Row, tokens: Sequence[str], tags: Any) -> list[StatedSpan]:
    """A tag is BIO, BIOES or BILOU, a bare kind, or a number, where 0 is outside."""
    if not isinstance(tags, list) or len(tags) != len(tokens):
        raise row.error(f"expected a list of {len(tokens)} tags, one for each token")
    text, end = row["text"], 0
    spans: list[StatedSpan] = []
    is_open = False
    for token, tag in zip(tokens, tags, strict=True):
        if (start := text.find(token, end)) < 0:
            raise row.error(f"the token {token[:40]!r} is not in the text; leave the text out")
        end = start + len(token)
        position, kind = _meaning(row, tag)
        if position in "IEL" and is_open and spans[-1].kind == kind:
            spans[-1] = spans[-1]._replace(end=end)
        elif position != "O":
            spans.append(StatedSpan(start, end, kind))
        is_open = position in "BI"
    return [span for span in spans if span.start < span.end]


def require_zero_outside(cells: Sequence[tuple[Row, Any]]) -> None:
    """Numbered tags do not say which is outside. It is the commonest one, and must be 0."""
    lists = [tags for _, tags in cells if isinstance(tags, list)]
    numbers = Counter(tag for tags in lists for tag in tags if type(tag) is int)
    if numbers.keys() - {0, 1} and (commonest := numbers.most_common(1)[0][0]) != 0:
        raise cells[0][0].error(
            f"the commonest tag is {commonest}, so 0 may not mean outside; "
            "write the tags by name, as O, B-TOX and I-TOX"
        )


def _meaning(row: Row, tag: Any) -> tuple[str, str | None]:
    """The tag's position in its span, and the span's kind."""
    if not isinstance(tag, str | int) or not (name := str(tag).strip()) or name.startswith("-"):
        raise row.error(f"cannot read the tag {tag!r:.40}; write O, B-TOX and I-TOX, or 0 and 1")
    if name.lower() in ("0", "o", "false"):
        return "O", None
    if name.isdigit() or name.lower() == "true":
        return "I", None
    match = TAG.fullmatch(name)
    return (match["position"], match["kind"]) if match else ("I", name)

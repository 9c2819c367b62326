"""Every rater's spans behind SemEval-2021. The files hold the test posts; no reader returns one."""

import logging
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from datamodules.corpora.semeval import semeval_texts, without_semeval_leaks
from datamodules.examples import Example, GoldSpan, GoldSpans
from datamodules.io.downloads import CorpusStore
from datamodules.io.tables import Row, read_table
from datamodules.text.leaks import normal_form
from datamodules.text.spans import to_offsets
from datamodules.votes import majority_spans

log = logging.getLogger(__name__)

Votes = tuple[GoldSpans, ...]
_FOLDER = "toxic_spans_raters"
# By their first four letters, because a few of the published names are cut short.
_KINDS = {
    "Insu": "insult",
    "Prof": "profanity",
    "Iden": "identity_attack",
    "Thre": "threat",
    "Othe": "other",
}


def read_rated(store: CorpusStore) -> list[Example]:
    """Every rated post that is no leak, with its raters' votes and their majority."""
    rated = [
        Example("", text, majority_spans(votes), votes=votes)
        for text, votes in read_votes(store).items()
    ]
    return without_semeval_leaks(store, rated)


def with_strict_labels(store: CorpusStore, trial: list[Example]) -> list[Example]:
    """Strict trial: each post also has what more than half of all its raters marked.

    A disputed post, whose official labels have a span while its strict ones have none, counts
    half. At full weight the decoder would be chosen to abstain far too often.
    """
    votes = read_votes(store)
    if unrated := sum(post.text not in votes for post in trial):
        log.info(
            "%d trial posts are unrated or also test posts; they keep official labels", unrated
        )
    strict_trial = []
    for post in trial:
        spans = majority_spans(votes[post.text]) if post.text in votes else post.spans or ()
        weight = 0.5 if post.spans and not spans else 1.0
        strict = to_offsets(span[:2] for span in spans)
        strict_trial.append(replace(post, strict_offsets=strict, weight=weight))
    return strict_trial


def rated_texts(store: CorpusStore) -> dict[str, str]:
    """Texts by their comment id."""
    hidden = set(map(normal_form, semeval_texts(store, "test")))
    rows = _rows(store.fetch_folder(_FOLDER) / "comments.csv", "comment_id", "comment_text")
    texts = {row["comment_id"]: row["comment_text"] for row in rows}
    return {name: text for name, text in texts.items() if normal_form(text) not in hidden}


def read_votes(store: CorpusStore) -> dict[str, Votes]:
    """For each text, what each rater marked: nothing, if they only ticked a box.

    A text that was posted several times pools the raters of all its copies.
    """
    folder, texts = store.fetch_folder(_FOLDER), rated_texts(store)
    text_of = {
        row["annotation"]: texts[row["comment_id"]]
        for row in _rows(folder / "annotations.csv", "annotation", "comment_id")
        if row["comment_id"] in texts
    }
    marked: dict[str, list[GoldSpan]] = defaultdict(list)
    for row in _rows(folder / "spans.csv", "annotation", "type", "start", "end"):
        if text := text_of.get(row["annotation"]):
            # A few published spans run past their text.
            start, end = row.integer("start"), min(row.integer("end"), len(text))
            span = GoldSpan(start, end, _KINDS.get(row["type"][:4]))
            if start < end and span not in marked[row["annotation"]]:
                marked[row["annotation"]].append(span)
    votes: dict[str, Votes] = defaultdict(tuple)
    for annotation, text in text_of.items():
        votes[text] += (tuple(sorted(marked[annotation], key=lambda span: span[:2])),)
    return dict(votes)


def _rows(path: Path, *columns: str) -> Iterator[Row]:
    return read_table(path, {name: [name] for name in columns})

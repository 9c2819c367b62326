"""Every rater's spans behind SemEval-2021. The files hold the test posts; no reader returns one."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Set
from pathlib import Path

from datamodules.downloads import CorpusStore
from datamodules.leaks import normal_form
from datamodules.posts import read_posts
from datamodules.tables import Row, read_table

_FOLDER = "toxic_spans_raters"


def rated_texts(store: CorpusStore) -> dict[str, str]:
    """Texts by their comment id."""
    test = read_posts(store.fetch_folder("semeval2021") / "tsd_test.csv", None)
    hidden = {normal_form(example.text) for example in test}
    rows = _rows(store.fetch_folder(_FOLDER) / "comments.csv", "comment_id", "comment_text")
    texts = {row["comment_id"]: row["comment_text"] for row in rows}
    return {name: text for name, text in texts.items() if normal_form(text) not in hidden}


def strict_offsets(store: CorpusStore, wanted: Set[str]) -> dict[str, frozenset[int]]:
    """For each wanted text, the characters that more than half of all its raters marked.

    A text that was posted several times pools the raters of all its copies.
    """
    folder = store.fetch_folder(_FOLDER)
    texts = {name: text for name, text in rated_texts(store).items() if text in wanted}
    text_of = {
        row["annotation"]: texts[row["comment_id"]]
        for row in _rows(folder / "annotations.csv", "annotation", "comment_id")
        if row["comment_id"] in texts
    }
    marked: dict[str, set[int]] = defaultdict(set)
    for row in _rows(folder / "spans.csv", "annotation", "start", "end"):
        if text := text_of.get(row["annotation"]):
            # A few published spans run past their text.
            end = min(row.integer("end"), len(text))
            marked[row["annotation"]].update(range(row.integer("start"), end))
    votes: dict[str, Counter[int]] = defaultdict(Counter)
    for annotation, offsets in marked.items():
        votes[text_of[annotation]].update(offsets)
    return {
        text: frozenset(offset for offset, count in votes[text].items() if 2 * count > raters)
        for text, raters in Counter(text_of.values()).items()
    }


def _rows(path: Path, *columns: str) -> Iterator[Row]:
    return read_table(path, {name: [name] for name in columns})

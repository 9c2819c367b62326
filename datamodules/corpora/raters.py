"""Every rater's spans behind SemEval-2021. The files hold the test posts; no reader returns one."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import chain
from pathlib import Path

from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.io.posts import read_posts
from datamodules.io.tables import Row, read_table
from datamodules.text.leaks import normal_form

Votes = tuple[frozenset[int], ...]
_FOLDER = "toxic_spans_raters"


def rated_texts(store: CorpusStore) -> dict[str, str]:
    """Texts by their comment id."""
    test = read_posts(store.fetch_folder("semeval2021") / "tsd_test.csv", Gold.NONE)
    hidden = {normal_form(example.text) for example in test}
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
    marked: dict[str, set[int]] = defaultdict(set)
    for row in _rows(folder / "spans.csv", "annotation", "start", "end"):
        if text := text_of.get(row["annotation"]):
            # A few published spans run past their text.
            end = min(row.integer("end"), len(text))
            marked[row["annotation"]].update(range(row.integer("start"), end))
    votes: dict[str, Votes] = defaultdict(tuple)
    for annotation, text in text_of.items():
        votes[text] += (frozenset(marked[annotation]),)
    return dict(votes)


def majority(votes: Votes) -> frozenset[int]:
    counts = Counter(chain.from_iterable(votes))
    return frozenset(offset for offset, count in counts.items() if 2 * count > len(votes))


def _rows(path: Path, *columns: str) -> Iterator[Row]:
    return read_table(path, {name: [name] for name in columns})

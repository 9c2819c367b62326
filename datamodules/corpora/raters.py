"""Every rater's spans behind SemEval-2021. The files hold the test posts; no reader returns one."""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from datamodules.attributes import KINDS
from datamodules.corpora.semeval import SEMEVAL_FILES, semeval_texts, without_semeval_leaks
from datamodules.examples import Example, Gold, GoldSpan, GoldSpans
from datamodules.io.downloads import CorpusStore
from datamodules.io.rows import Row
from datamodules.io.tables import read_table
from datamodules.text.leaks import LeakFilter, normal_form
from datamodules.votes import majority_spans

Votes = tuple[GoldSpans, ...]
_FOLDER = "toxic_spans_raters"
_DEVELOPMENT_POSTS = 1000
# By their first four letters, because a few of the published names are cut short.
_KINDS = {kind[:4].title(): kind for kind in KINDS}


def read_rated(store: CorpusStore) -> list[Example]:
    """Every rated post that is no leak, with its raters' votes and their majority."""
    rated = [
        Example("", text, majority_spans(votes), votes=votes)
        for text, votes in read_votes(store).items()
    ]
    return without_semeval_leaks(store, rated)


def mark_test_like(store: CorpusStore, posts: list[Example]) -> list[Example]:
    """Let only the test-like posts choose a decoder. The official labels stay."""
    texts = _test_like_texts(store)
    return [replace(post, chooses_decoder=post.text in texts) for post in posts]


def read_development_posts(store: CorpusStore) -> list[Example]:
    """A fixed thousand of train's test-like posts, on which recipes are compared."""
    texts, train = _test_like_texts(store), SEMEVAL_FILES["train"].read(store, Gold.SPANS)
    pool = list({post.text: post for post in train if post.text in texts}.values())
    return random.Random(0).sample(pool, min(len(pool), _DEVELOPMENT_POSTS))


def without_development_posts(store: CorpusStore, votes: bool) -> list[Example]:
    """What is left to train on: of SemEval's train, or of all the rated posts."""
    held_out = LeakFilter(post.text for post in read_development_posts(store))
    pool = read_rated(store) if votes else SEMEVAL_FILES["train"].read(store, Gold.SPANS)
    return [post for post in pool if not held_out.leaks(post.text)]


@lru_cache(1)
def _test_like_texts(store: CorpusStore) -> set[str]:
    """Those in which three or more raters marked a span, as they did in nearly every test post."""
    return {text for text, votes in read_votes(store).items() if sum(map(bool, votes)) >= 3}


def rated_texts(store: CorpusStore) -> dict[str, str]:
    """Texts by their comment id."""
    hidden = set(map(normal_form, semeval_texts(store, "test")))
    rows = _rows(store.fetch_folder(_FOLDER) / "comments.csv", "comment_id", "comment_text")
    texts = {row["comment_id"]: row["comment_text"] for row in rows}
    return {name: text for name, text in texts.items() if normal_form(text) not in hidden}


def unlabelled_posts(store: CorpusStore) -> Iterator[Example]:
    return (Example(name, text) for name, text in rated_texts(store).items())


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

"""What a tagger's or a classifier's posts leave in a run folder."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from datamodules.io.labels import format_labels
from datamodules.io.predictions import format_span_predictions, write_span_predictions
from datamodules.io.storage import write_text
from datamodules.text.spans import to_offsets
from zoo.decoding.labelled import LabelledPost
from zoo.decoding.tagged import TaggedPost, score_posts
from zoo.metrics.labels import score_labels
from zoo.runs.record import Record, prediction_files
from zoo.runs.scores import WordScores

Posts = Sequence[Any]
"""All `TaggedPost` or all `LabelledPost`."""


def format_predictions(posts: Posts) -> str:
    if _are_labelled(posts):
        return format_labels({post.example.id: post.offensive for post in posts})
    return format_span_predictions({post.example.id: to_offsets(post.spans) for post in posts})


def scores_of(posts: Posts) -> Record:
    """By kind of decoding. A classifier has only its native one."""
    if _are_labelled(posts):
        gold = [post.example.offensive for post in posts]
        return {"native": score_labels([post.offensive for post in posts], gold)._asdict()}
    return {kind: score._asdict() for kind, score in score_posts(posts).items()}


def save_posts(folder: Path, posts: Posts, split: str) -> Record:
    """Write the posts' scores and predictions. Returns F1s."""
    (_save_labelled if _are_labelled(posts) else _save_tagged)(folder, posts, split)
    return scores_of(posts)


def _are_labelled(posts: Posts) -> bool:
    return bool(posts) and isinstance(posts[0], LabelledPost)


def _save_tagged(folder: Path, posts: Sequence[TaggedPost], split: str) -> None:
    ids = [post.example.id for post in posts]
    WordScores(ids, [p.words for p in posts], [p.scores for p in posts]).write(folder, split)
    files = prediction_files("spans", split)
    write_text(folder / files["tuned"], format_predictions(posts))
    native = {post.example.id: to_offsets(post.native_spans) for post in posts}
    write_span_predictions(folder / files["native"], native)


def _save_labelled(folder: Path, posts: Sequence[LabelledPost], split: str) -> None:
    WordScores(  # the whole post stands as one word
        [post.example.id for post in posts],
        [[(0, len(post.example.text))] for post in posts],
        [np.array([post.score], dtype=np.float32) for post in posts],
    ).write(folder, split)
    write_text(folder / prediction_files("labels", split)["native"], format_predictions(posts))

"""Scored posts on disk, from which ensembles are rebuilt. They hold no text."""

import zipfile
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from datamodules.errors import InputError
from datamodules.examples import Example, Schema
from datamodules.io.storage import atomic_path
from datamodules.scored import NO_SCORES, ScoredPost
from zoo.features.windowed import scored_post
from zoo.runs import versions
from zoo.runs.migrations import migrate_label_scores
from zoo.tasks import Task


def scores_file(folder: Path, split: str) -> Path:
    return folder / f"scores-{split}.npz"


def write_scores(path: Path, posts: Sequence[ScoredPost], schema: Schema) -> None:
    """Word scores are kept in half precision. Words are the steps between their edges."""

    def joined(arrays: list[Any], dtype: type) -> NDArray[Any]:
        return np.concatenate([NO_SCORES, *arrays], dtype=dtype, casting="unsafe")

    edges = [np.diff(np.array(list(x.words), np.int64).ravel(), prepend=0) for x in posts]
    kinds = [joined([x.kind_scores[kind] for x in posts], np.float16) for kind in schema.kinds]
    arrays: dict[str, Any] = {
        "format": versions.SCORES,
        "ids": [post.example.id for post in posts],
        "lengths": [len(post.words) for post in posts],
        "edges": joined(edges, np.uint32),
        "scores": joined([post.scores for post in posts], np.float16),
        "kinds": np.array(kinds, np.float16).T,
        "labels": [[post.label_scores[name] for name in schema.labels] for post in posts],
    }
    if all(post.tags is not None or not post.words for post in posts):
        arrays["tags"] = joined([post.tags for post in posts if post.words], np.uint8)
    with atomic_path(path) as scratch:
        np.savez_compressed(scratch, **arrays)


def read_scores(folder: Path, split: str, task: Task, gold: Sequence[Example]) -> list[ScoredPost]:
    """A run's posts, in the order of their `gold` and still to be decoded."""
    path = scores_file(folder, split)
    if not path.is_file():
        command = "validate" if split == "val" else split
        raise InputError(f"{folder} has no {path.name}; run lightning {command} for it first")
    try:
        with path.open("rb") as file:
            saved = dict(np.load(file, allow_pickle=False))
        versions.require_readable(saved["format"].item(), versions.SCORES, path)
        if saved["format"] == 1 and not task.marks_words:
            migrate_label_scores(saved)
        stored = dict(zip(saved["ids"].tolist(), _by_post(saved, task), strict=True))
        if stored.keys() != {example.id for example in gold}:
            raise InputError(f"{path} holds the scores of other posts; score that run again")
        return [scored_post(x, stored[x.id][0], stored[x.id][1], task.schema) for x in gold]
    except InputError:
        raise
    except (ValueError, LookupError, TypeError, EOFError, zipfile.BadZipFile, zlib.error) as error:
        raise InputError(f"{path} is damaged, or holds no scores") from error


def _by_post(saved: dict[str, NDArray[Any]], task: Task) -> list[tuple[Any, dict[str, Any]]]:
    """Each post's words, and its outputs as a network gives them."""
    if not all(np.isfinite(saved[key]).all() for key in saved.keys() & {"scores", "labels"}):
        raise ValueError("a score is not finite")
    ends, types = saved["lengths"].cumsum()[:-1], {"scores": np.float32, "tags": np.int64}
    types |= {"kinds": np.float32} if task.schema.kinds else {}
    parts = {key: np.split(saved[key].astype(types[key]), ends) for key in types.keys() & saved}
    parts |= {"labels": list(saved["labels"])} if task.schema.labels else {}
    edges = (steps.cumsum().reshape(-1, 2).tolist() for steps in np.split(saved["edges"], 2 * ends))
    return [
        (list(map(tuple, words)), {key: each[index] for key, each in parts.items()})
        for index, words in enumerate(edges)
    ]

"""Ensembles of run folders, from the predictions and scores that they store."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path

import numpy as np

from datamodules.errors import InputError
from datamodules.examples import Example, Split, describe_posts
from datamodules.io.downloads import CorpusStore
from datamodules.io.predictions import require_same_ids
from datamodules.io.storage import write_text
from datamodules.scored import ScoredPost
from datamodules.splits import Splits
from datamodules.text.words import Word, tag_words
from ensembles.calibration import Calibration
from ensembles.methods import agreed, mean_post
from zoo.decoding.selection import strict_gold
from zoo.pretrained import name_of_run
from zoo.runs.outputs import clear_results
from zoo.runs.record import (
    Record,
    environment,
    read_record,
    reading_record,
    task_of_run,
    write_record,
)
from zoo.runs.scores import read_scores
from zoo.tasks import Task, require_votable, shared_task
from zoo.tasks.base import Answer

Answers = dict[str, Answer]
"""By post id."""
Predictions = dict[Split, dict[str, Answers]]
"""By split and decoding."""


def vote_on_files(paths: Sequence[Path], task: Task, k: int) -> Answers:
    members = list(map(task.read_answers, paths))
    for path, member in zip(paths, members, strict=True):
        require_same_ids(members[0], member, f"{path}, unlike {paths[0]},")
    return {post: agreed((member[post] for member in members), k) for post in members[0]}


class Runs:
    """Run folders that were tested on the same posts."""

    def __init__(self, folders: Sequence[Path], root: str | None = None) -> None:
        self.folders, self.root = folders, root
        self.records: list[Record] = []
        for folder in folders:
            if (record := read_record(folder)) is None:
                raise InputError(f"{folder} is no run folder; mean and --run_dir need run folders")
            self.records.append(record)
        self.tasks = list(map(task_of_run, folders, self.records))
        self.task = shared_task(self.tasks)
        self._shared_posts("test")

    def vote(self, k: int) -> Predictions:
        """For each split and decoding that all members have."""
        require_votable(self.task)
        predictions: Predictions = {}
        for split in self._shared_splits():
            for decoding, name in self.task.files(split).items():
                paths, task = [x / name for x in self.folders], self.task.task_of(decoding)
                is_main = split == "test" and split not in predictions
                if is_main or all(path.is_file() for path in paths):
                    predictions.setdefault(split, {})[decoding] = vote_on_files(paths, task, k)
        return predictions

    def mean(self) -> tuple[Predictions, Record]:
        """Calibrate each tagger and choose the decoder on validation. Returns those too."""
        splits: list[Split] = ["test", "val"] if self.task.marks_words else self._shared_splits()
        members = {split: self.scored_posts(split) for split in splits}
        fits = list(map(calibration_of, members["val"])) if self.task.marks_words else []
        means = {
            x: [mean_post(post, fits) for post in zip(*members[x], strict=True)] for x in splits
        }
        decoder = self.task.choose_decoder(means.get("val", []))
        # A mean of taggers is no paper's method, so it has no native decoding.
        decodings = [x for x in self.task.files("test") if x != "native" or not fits]
        predictions: Predictions = {}
        for split, posts in means.items():
            for post in posts:
                self.task.decode(post, decoder)
            answers = {post.example.id: self.task.answers(post) for post in posts}
            predictions[split] = {
                x: {post: answers[post][x] for post in answers} for x in decodings
            }
        return predictions, {"decoder": asdict(decoder), "calibrations": list(map(asdict, fits))}

    def save(self, folder: Path, predictions: Predictions, method: Record) -> Record:
        """Score the predictions, and write a run folder."""
        earlier = read_record(folder) or {}
        if earlier.get("model", "ensemble") != "ensemble":
            raise InputError(f"{folder} holds a model's run; choose another --run_dir")
        gold, first = {split: self._gold(split) for split in predictions}, self.records[0]
        clear_results(folder)
        scores: Record = {split: {} for split in predictions}
        for split, decodings in predictions.items():
            for decoding, answers in decodings.items():
                task = self.task.task_of(decoding)
                write_text(folder / self.task.files(split)[decoding], task.format_answers(answers))
                if known := list(filter(task.is_known, gold[split])):
                    scores[split][decoding] = task.score([answers[e.id] for e in known], known)
        members = [
            _whereabouts(path, folder)
            | {key: record.get(key) for key in ("run_id", "model", "embeddings", "extra_data")}
            for path, record in zip(self.folders, self.records, strict=True)
        ]
        sources = sorted(
            {x.get("trained_on") or x["dataset"] for x in self.records} - {first["dataset"]}
        )
        record = {
            "model": "ensemble",
            **self.task.as_stored(),
            "dataset": first["dataset"],
            **({"trained_on": ", ".join(sources)} if sources else {}),
            "config": method,
            "members": members,
            "data": {key: first["data"][key] for key in ("settings", *predictions)},
            "scores": scores,
            "times_scored_on_test": earlier.get("times_scored_on_test", 0) + 1,
            **environment(),
        }
        write_record(folder, record)
        return record

    def scored_posts(self, split: Split) -> list[list[ScoredPost]]:
        gold, members = self._gold(split), zip(self.folders, self.tasks, strict=True)
        return [read_scores(folder, split, task, gold) for folder, task in members]

    def _shared_splits(self) -> list[Split]:
        """Test, and validation if all were validated on the same, whole set."""
        described = [record["data"].get("val") for record in self.records]
        shared = described[0] and all(posts == described[0] for posts in described)
        return ["test", "val"] if shared and self._is_at_hand("val") else ["test"]

    def _shared_posts(self, split: Split) -> Record:
        described = [record.get("data", {}).get(split) for record in self.records]
        for folder, posts in zip(self.folders, described, strict=True):
            if posts is None:
                command = "validate" if split == "val" else split
                raise InputError(f"{folder} has no {split} scores; run lightning {command} for it")
            if posts != described[0]:
                raise InputError(f"{folder} covers other {split} posts than {self.folders[0]}")
        return dict(described[0])

    def _is_at_hand(self, split: Split) -> bool:
        try:
            return bool(self._gold(split))
        except InputError:
            return False

    def _gold(self, split: Split) -> list[Example]:
        self._shared_posts(split)
        return gold_of_run(self.folders[0], self.records[0], split, CorpusStore(self.root))


def gold_of_run(folder: Path, record: Record, split: Split, store: CorpusStore) -> list[Example]:
    """The posts that a run was scored on. Validation has what a decoder is chosen by."""
    with reading_record(folder):
        settings, expected = dict(record["data"]["settings"]), record["data"][split]
    task = task_of_run(folder, record)
    splits = Splits.from_settings(task.gold, store, settings)
    splits.trained_schema = task.schema
    examples = splits.decoder_validation if split == "val" else splits[split]
    if describe_posts(examples) != expected:
        raise InputError(f"the {split} set on disk is not the one that {folder} was scored on")
    return examples


def calibration_of(posts: Sequence[ScoredPost]) -> Calibration:
    known = [post for post in posts if post.example.spans is not None]
    pairs = zip(known, strict_gold([post.example for post in known]), strict=True)
    toxic = [
        bool(tag)
        for post, gold in pairs
        for tag in tag_words([Word("", *word) for word in post.words], gold)
    ]
    return Calibration.fit(np.concatenate([post.scores for post in known]), toxic)


def _whereabouts(member: Path, ensemble: Path) -> Record:
    """A relative path, so that the folders can move together. A shipped model has its name too."""
    relative = Path(os.path.relpath(member.resolve(), ensemble.resolve())).as_posix()
    shipped = name_of_run(member)
    return {"name": member.resolve().name, "folder": relative} | (
        {"shipped": shipped} if shipped else {}
    )

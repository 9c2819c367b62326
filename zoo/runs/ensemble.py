"""Ensembles of run folders, from the predictions and scores that they store."""

import os
from collections.abc import Sequence
from dataclasses import asdict
from functools import cache
from pathlib import Path

import numpy as np

from datamodules.errors import InputError
from datamodules.examples import Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.span_predictions import require_same_ids
from datamodules.scored import ScoredPost
from datamodules.text.words import Word, tag_words
from ensembles.calibration import Calibration
from ensembles.methods import agreed, mean_post
from zoo.decoding.selection import decoder_posts
from zoo.decoding.step import Decoding
from zoo.pretrained import name_of_run
from zoo.runs.folder import Answers, RunFolder
from zoo.runs.own_files import data_settings
from zoo.runs.recipes import paper_row_of
from zoo.runs.record import Record, environment
from zoo.tasks import Task, require_votable, shared_task

Predictions = dict[Split, dict[str, Answers]]
"""An ensemble's answers, for each split and each decoding."""

_MEMBERS_FACTS = ("run_id", "weights", "decoder", "model", "embeddings", "extra_data")


def vote_on_files(paths: Sequence[Path], task: Task, k: int) -> Answers:
    members = list(map(task.read_answers, paths))
    for path, member in zip(paths, members, strict=True):
        require_same_ids(members[0], member, f"{path}, unlike {paths[0]},")
    return _vote(members, k)


class Runs:
    """Run folders with scores on the same posts of a split, in the first one's ids and order."""

    def __init__(self, folders: Sequence[Path], split: Split, root: str | None = None) -> None:
        self.split, store = split, CorpusStore(root)
        self.runs = [RunFolder(folder, store) for folder in folders]
        for run in self.runs:
            if not run.record:
                raise InputError(f"{run} is no run folder; mean and --run_dir need run folders")
        self.task = shared_task([run.task for run in self.runs])
        self._gold = cache(self.runs[0].gold)
        self._require_same_posts(split)

    def vote(self, k: int, splits: Sequence[Split] | None = None) -> Predictions:
        """For each split and decoding that all members have."""
        require_votable(self.task)
        predictions: Predictions = {}
        for split in splits or self._shared_splits():
            for decoding, name in self.task.files(split).items():
                paths, task = [x.path / name for x in self.runs], self.task.task_of(decoding)
                is_main = split == self.split and split not in predictions
                if is_main or all(path.is_file() for path in paths):
                    predictions.setdefault(split, {})[decoding] = self._vote(split, paths, task, k)
        return predictions

    def mean(self) -> tuple[Predictions, Record]:
        """Calibrate each tagger and choose the decoder on validation. Returns those too."""
        splits = self._with_validation if self.task.marks_words else self._shared_splits()
        gold = {split: self._gold(split, for_decoder=True) for split in splits}
        members = {x: [run.scored_posts(x, gold[x]) for run in self.runs] for x in splits}
        fits = list(map(calibration_of, members["val"])) if self.task.marks_words else []
        means = {
            x: [mean_post(post, fits) for post in zip(*members[x], strict=True)] for x in splits
        }
        decoder = self.task.choose_decoder(means.get("val", []))
        predictions: Predictions = {}
        for split, posts in means.items():
            decoded = [Decoding(decoder).apply(post, self.task) for post in posts]
            predictions[split] = dict(self.task.answers_of(decoded))
            if fits:  # a mean of taggers is no paper's method
                predictions[split].pop("native", None)
        return predictions, {"decoder": asdict(decoder), "calibrations": list(map(asdict, fits))}

    def save(self, folder: RunFolder, predictions: Predictions, method: Record) -> None:
        """Score the predictions, and write a run folder."""
        if folder.model_files or folder.record.get("model", "ensemble") != "ensemble":
            raise InputError(f"{folder} holds a model's run; choose another --run_dir")
        gold, first = {split: self._gold(split) for split in predictions}, self.runs[0]
        members = [
            _whereabouts(run.path, folder.path)
            | {key: run.record[key] for key in _MEMBERS_FACTS if key in run.record}
            | ({"paper_row": row} if (row := paper_row_of(run.record)) else {})
            for run in self.runs
        ]
        trained_on = {x.record.get("trained_on") or x.record["dataset"] for x in self.runs}
        sources = sorted(trained_on - {first.record["dataset"]})
        folder.start(
            {
                "model": "ensemble",
                **self.task.as_stored(),
                "dataset": first.record["dataset"],
                **({"trained_on": ", ".join(sources)} if sources else {}),
                "config": method,
                "members": members,
                "data": {
                    "settings": data_settings(first.record["data"], first.path),
                    "own_files": first.record["data"].get("own_files", {}),
                },
                **environment(),
            }
        )
        for split, posts in gold.items():
            learned = set().union(*(run.learned(split, posts) for run in self.runs))
            folder.add_answers(split, posts, predictions[split], learned)
        folder.save()

    def _vote(self, split: Split, paths: Sequence[Path], task: Task, k: int) -> Answers:
        if self.are_in_one_order(split):  # then no corpus is needed
            return vote_on_files(paths, task, k)
        members = zip(self.runs, paths, strict=True)
        return _vote([run.answers(split, self._gold(split), x, task) for run, x in members], k)

    def _shared_splits(self) -> list[Split]:
        """Validation joins test if all were validated on the same posts, and those are at hand."""
        try:
            self._require_same_posts("val")
            self._gold("val")
        except InputError:
            return [self.split]
        return self._with_validation

    @property
    def _with_validation(self) -> list[Split]:
        return ["test", "val"] if self.split == "test" else ["val"]

    def are_in_one_order(self, split: Split) -> bool:
        first, *others = (run.described(split) for run in self.runs)
        return all(described == first for described in others)

    def _require_same_posts(self, split: Split) -> None:
        if not self.are_in_one_order(split):
            for run in self.runs:
                run.ids_of(split, self._gold(split))


def calibration_of(validation: Sequence[ScoredPost]) -> Calibration:
    posts = decoder_posts(validation)
    toxic = [bool(tag) for post in posts for tag in _gold_tags(post)]
    return Calibration.fit(np.concatenate([post.scores for post in posts]), toxic)


def _gold_tags(post: ScoredPost) -> Sequence[int]:
    return tag_words([Word("", *word) for word in post.words], post.example.offsets or frozenset())


def _vote(members: Sequence[Answers], k: int) -> Answers:
    return {post: agreed((member[post] for member in members), k) for post in members[0]}


def _whereabouts(member: Path, ensemble: Path) -> Record:
    """A relative path, so that the folders can move together. A shipped model has its name too."""
    relative = Path(os.path.relpath(member.resolve(), ensemble.resolve())).as_posix()
    shipped = name_of_run(member)
    return {"name": member.resolve().name, "folder": relative} | (
        {"shipped": shipped} if shipped else {}
    )

"""A run folder: reading its results, writing them, and guarding what it holds."""

import json
import shutil
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import Example, Split, describe_posts
from datamodules.io.downloads import CorpusStore
from datamodules.io.span_predictions import require_same_ids
from datamodules.io.storage import write_text, written_path
from datamodules.scored import ScoredPost
from datamodules.splits import Splits
from zoo.runs import versions
from zoo.runs.output_checks import (
    MODEL_FILES,
    RESULT_FILES,
    Inputs,
    check_folder,
    check_output,
    files_in,
)
from zoo.runs.own_files import data_settings
from zoo.runs.post_keys import Keys, keys_of, match, of_texts
from zoo.runs.record import (
    PLAN_FILE,
    RECORD_FILE,
    Record,
    read_record,
    reading_record,
    write_record,
)
from zoo.runs.scores import read_scores, scores_file, write_scores
from zoo.tasks import Task, stored_task
from zoo.tasks.base import Answer

Answers = Mapping[str, Answer]
"""One decoding's answer for each post id."""

_LOCK_FILE = ".lock"
_WORTHLESS_ALONE = ("hparams.yaml", PLAN_FILE, _LOCK_FILE)


class RunFolder:
    """`record` is its run.json, or empty. Corpora are looked for in the `store`."""

    def __init__(self, path: Path, store: CorpusStore | None = None) -> None:
        self.path = written_path(path) if ".." in path.parts else path
        self.store = store or CorpusStore()

    def __str__(self) -> str:
        return str(self.path)

    @cached_property
    def record(self) -> Record:
        return read_record(self.path) or {}

    @property
    def task(self) -> Task:
        with reading_record(self.path):
            return stored_task(self.record)

    @property
    def model_files(self) -> list[Path]:
        return files_in(self.path, MODEL_FILES)

    # Reading results

    def described(self, split: Split) -> Record:
        """The `describe_posts` of the posts that it was scored on."""
        if (posts := self.record.get("data", {}).get(split)) is None:
            command = "validate" if split == "val" else split
            raise InputError(f"{self} has no {split} scores; run lightning {command} for it")
        return dict(posts)

    def gold(self, split: Split, for_decoder: bool = False) -> list[Example]:
        """The posts that it was scored on, read again from their corpus or file."""
        described, task = self.described(split), self.task
        with reading_record(self.path):
            settings = data_settings(self.record["data"], self.path)
        splits = Splits.from_settings(task.gold, self.store, settings)
        splits.trained_schema = task.schema
        posts = splits.source_of(split)
        by_id, predictions = {x.id: x for x in posts}, self.predictions_file(split)
        if keys := self.stored_keys(split):
            found = match(keys, keys_of(posts))
            posts = [replace(by_id[found[name]], id=name) for name in keys if name in found]
        elif predictions.is_file() and describe_posts(posts) != described:
            posts = [by_id[name] for name in task.read_ids(predictions) if name in by_id]
        if describe_posts(posts) != described:
            raise InputError(f"the {split} set on disk is not the one that {self} was scored on")
        return splits.marked_for_decoder(posts) if for_decoder and split == "val" else posts

    def stored_keys(self, split: Split) -> Keys:
        keys: Keys = self._stored_posts(split).get("keys", {})
        return keys

    def ids_of(self, split: Split, posts: Sequence[Example]) -> dict[str, str]:
        """What this run calls each of these posts. They must be the ones that it was scored on."""
        if not any(x.text for x in posts) or describe_posts(posts) == self.described(split):
            return {post.id: post.id for post in posts}
        try:
            held = self.stored_keys(split) or keys_of(self.gold(split))
        except InputError as error:
            raise InputError(f"cannot tell if {self} was scored on these posts: {error}") from None
        found = match(of_texts(keys_of(posts)), of_texts(held))
        if len(found) == len(held) < len(posts):
            raise InputError(
                f"{self} was scored on {len(held)} of these {len(posts)} posts; "
                f"to use those, pass {self} as the gold too"
            )
        if not len(found) == len(held) == len(posts):
            raise InputError(
                f"{self} covers other {split} posts: {len(found)} of its {len(held)} are among "
                f"these {len(posts)}; score its model on these with lightning test --data.test"
            )
        return found

    def predictions_file(self, split: Split, decoding: str | None = None) -> Path:
        files = self.task.files(split)
        return self.path / files[decoding or next(iter(files))]

    def answers(self, split: Split, posts: Sequence[Example], path: Path, task: Task) -> Answers:
        """One of its predictions files, under the ids of these posts."""
        ids, answers = self.ids_of(split, posts), task.read_answers(path)
        require_same_ids(list(ids.values()), answers, str(path))
        return {post.id: answers[ids[post.id]] for post in posts}

    def scored_posts(self, split: Split, posts: Sequence[Example]) -> list[ScoredPost]:
        """Its stored scores for these posts, still to be decoded."""
        ids = self.ids_of(split, posts)
        scored = read_scores(self.path, split, self.task, [replace(x, id=ids[x.id]) for x in posts])
        return [replace(own, example=post) for own, post in zip(scored, posts, strict=True)]

    def learned(self, split: Split, posts: Sequence[Example]) -> set[str]:
        """The ids of those of these posts that its weights had learned from."""
        if not (learned := set(self._stored_posts(split).get("learned", ()))):
            return set()
        return {post for post, own in self.ids_of(split, posts).items() if own in learned}

    def _stored_posts(self, split: Split) -> Record:
        """Empty for a run of format 1 or 2."""
        if not (path := self.path / f"posts-{split}.json").is_file():
            return {}
        try:
            stored: Record = json.loads(path.read_bytes())
            version, _ = stored["format"], of_texts(stored["keys"])
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise InputError(f"{path} is damaged") from error
        versions.require_readable(version, versions.POSTS, path)
        return stored

    # Writing results

    def start(self, record: Record) -> None:
        """Make it the folder of another system, so that no earlier result passes for a new one."""
        for path in files_in(self.path, RESULT_FILES):
            if path.name != RECORD_FILE:
                path.unlink()
        scored = self.record.get("times_scored_on_test", 0)
        self.record = record | {"scores": {}, "times_scored_on_test": scored}

    def add_answers(
        self,
        split: Split,
        posts: Sequence[Example],
        decodings: Mapping[str, Answers],
        learned: Collection[str],
    ) -> None:
        """Write each decoding's predictions, and score them with and without the `learned` ids."""
        record, task = self.record, self.task
        for decoding in task.files(split).keys() - decodings.keys():
            self.predictions_file(split, decoding).unlink(missing_ok=True)
        for decoding, answers in decodings.items():
            text = task.task_of(decoding).format_answers(answers)
            write_text(self.predictions_file(split, decoding), text)
        stored = {"format": versions.POSTS, "keys": keys_of(posts), "learned": sorted(learned)}
        write_text(self.path / f"posts-{split}.json", json.dumps(stored) + "\n")
        record["data"][split] = describe_posts(posts)
        record["scores"][split] = task.score_answers(decodings, posts)
        record["times_scored_on_test"] += split == "test"
        record.get("learned", {}).pop(split, None)
        if learned:
            rest = task.score_answers(decodings, [x for x in posts if x.id not in learned])
            record.setdefault("learned", {})[split] = {"posts": len(learned), "without": rest}

    def add_posts(
        self, split: Split, posts: Sequence[ScoredPost], learned: Collection[str]
    ) -> None:
        """The same for decoded posts, with their scores."""
        write_scores(scores_file(self.path, split), posts, self.task.schema)
        self.add_answers(split, [x.example for x in posts], self.task.answers_of(posts), learned)
        self.record["scores"][split] = self.task.score_posts(posts)

    def save(self) -> None:
        write_record(self.path, self.record)

    # Guarding it

    @contextmanager
    def claimed(self, inputs: Inputs, flag: str = "--run_dir") -> Iterator[None]:
        """Keep other commands out while this one writes, and replace no file but a run's own.

        A folder that the block makes, and leaves no work in, is removed again.
        """
        from filelock import FileLock, Timeout  # slow to import, and inference claims nothing

        self.check_writable(inputs, flag)
        folder = written_path(self.path)
        new = [path for path in (folder, *folder.parents) if not path.exists()]
        folder.mkdir(parents=True, exist_ok=True)
        try:
            lock = FileLock(folder / _LOCK_FILE).acquire(timeout=0)
        except Timeout:
            raise InputError(
                f"another command is at work in {self}; choose another {flag}"
            ) from None
        vars(self).pop("record", None)  # the last to hold the lock may have changed it
        try:
            with lock:
                try:
                    yield
                finally:
                    with suppress(OSError):  # Windows keeps an open file
                        (folder / _LOCK_FILE).unlink()
        finally:
            if new and all(x.is_dir() or x.name in _WORTHLESS_ALONE for x in folder.rglob("*")):
                shutil.rmtree(folder, ignore_errors=True)
                with suppress(OSError):  # another run may be using a parent
                    for parent in new[1:]:
                        parent.rmdir()

    def check_writable(self, inputs: Inputs, flag: str) -> None:
        check_folder(self.path, flag)
        sources = list(inputs)
        for result in (results := files_in(self.path, RESULT_FILES)):
            check_output(result, sources, flag)
        if results and not (self.model_files or self.record):
            self.refuse_to_replace(results[0], flag)

    def refuse_to_replace(self, file: Path, flag: str = "--run_dir") -> None:
        if file.exists():
            raise InputError(f"{file} belongs to no run, and would be lost; choose another {flag}")

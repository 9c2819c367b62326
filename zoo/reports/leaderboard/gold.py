"""Finding the gold that a run was scored on, without downloading anything."""

from collections.abc import Collection
from contextlib import suppress
from functools import cache

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Split, describe_posts
from datamodules.io.downloads import CorpusStore
from datamodules.splits import DATASETS, Splits
from zoo.reports.leaderboard.rows import Posts
from zoo.runs.record import Record
from zoo.tasks import stored_task, task_for


def identify(needed: Gold, split: Split, gold: list[Example]) -> Posts:
    return Posts(task_for(needed).name, split, len(gold), str(describe_posts(gold)["sha256"]))


class GoldAtHand:
    """The sets of posts on this machine. Each is checked against its hash, and read once."""

    def __init__(self, root: str | None) -> None:
        self.store = CorpusStore(root, download=False)
        self.found: dict[Posts, list[Example]] = {}
        self.names: dict[Posts, str] = {}
        self._read_datasets = cache(self._add_datasets)

    def add(self, name: str, needed: Gold, split: Split, gold: list[Example]) -> Posts:
        posts = identify(needed, split, gold)
        self.found[posts] = gold
        self.names.setdefault(posts, name)
        return posts

    def of_run(self, posts: Posts, record: Record, ids: Collection[str]) -> list[Example] | None:
        if posts not in self.found:
            with suppress(InputError):
                task = stored_task(record)
                needed = task.gold
                splits = Splits.from_settings(needed, self.store, record["data"]["settings"])
                splits.trained_schema = task.schema
                pool = splits[posts.split]
                if posts.split == "val" and "folds" in record and not splits.has_validation:
                    pool = pool + splits["train"]
                by_id = {example.id: example for example in pool}
                for gold in (pool, [by_id[name] for name in ids if name in by_id]):
                    if identify(needed, posts.split, gold) == posts:
                        self.found[posts] = gold
                        break
        return self.found.get(posts)

    def with_ids(self, needed: Gold, split: Split, ids: Collection[str]) -> list[Posts]:
        """All known sets of posts that have just these ids."""
        self._read_datasets(needed, split)
        return [
            posts
            for posts, gold in self.found.items()
            if posts[:3] == (task_for(needed).name, split, len(ids))
            and all(example.id in ids for example in gold)
        ]

    def _add_datasets(self, needed: Gold, split: Split) -> None:
        for name, dataset in DATASETS.items():
            # A pool has no held-out posts of its own, and is slow to read.
            if dataset.scored_as or dataset.pooled:
                continue
            with suppress(InputError):  # it has another task, or is not on this machine
                self.add(name, needed, split, Splits(needed, self.store, name)[split])

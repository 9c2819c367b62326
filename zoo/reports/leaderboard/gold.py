"""Finding the gold that a run was scored on, without downloading anything."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from functools import cache

from datamodules.errors import InputError
from datamodules.examples import Example, Gold, Split, describe_posts
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import fingerprint
from datamodules.splits import DATASETS, Splits
from zoo.reports.leaderboard.rows import Posts
from zoo.runs.folder import RunFolder
from zoo.runs.post_keys import Keys, keys_of, match
from zoo.tasks import task_for


def identify(needed: Gold, split: Split, gold: list[Example]) -> Posts:
    return Posts(task_for(needed).name, split, len(gold), str(describe_posts(gold)["sha256"]))


class LocalGold:
    """The sets of posts on this machine. Each is checked against its hash, and read once."""

    def __init__(self, root: str | None) -> None:
        self.store = CorpusStore(root, download=False)
        self.found: dict[Posts, list[Example]] = {}
        self.names: dict[Posts, str] = {}
        self._boards: dict[Posts, Posts] = {}
        self._keys: dict[Posts, Keys] = {}
        self._read_datasets = cache(self._add_datasets)

    def add(self, name: str, needed: Gold, split: Split, gold: list[Example]) -> Posts:
        posts = identify(needed, split, gold)
        self.found[posts] = gold
        self.names.setdefault(posts, name)
        return posts

    def of_run(self, posts: Posts, run: RunFolder) -> list[Example] | None:
        if posts not in self.found:
            with suppress(InputError):
                self.found[posts] = run.gold(posts.split)
        return self.found.get(posts)

    def board_of(self, posts: Posts, run: RunFolder | None = None) -> Posts:
        """The first set seen that has these posts and their gold, in any order."""
        if posts not in self._boards:
            gold = self.of_run(posts, run) if run else self.found[posts]
            if keys := keys_of(gold) if gold else run and run.stored_keys(posts.split):
                content = posts._replace(sha256=fingerprint(sorted(keys.values())))
                self._boards[posts] = self._boards.setdefault(content, posts)
                self._keys[posts] = keys
        return self._boards.get(posts, posts)

    def in_board_order(self, posts: Posts, gold: Sequence[Example]) -> list[Example]:
        """Rows are compared post by post, so all take their posts in one order."""
        if (board := self._boards.get(posts, posts)) == posts:
            return list(gold)
        found, by_id = match(self._keys[board], keys_of(gold)), {x.id: x for x in gold}
        return [by_id[found[post]] for post in self._keys[board] if post in found]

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

"""A training set that is mixed from named corpora and the user's files."""

import random
import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple, Self

from datamodules.corpora.table import CORPORA, MIXABLE, held_out_texts, posts_to_mix
from datamodules.errors import InputError
from datamodules.examples import Example
from datamodules.io.downloads import CorpusStore
from datamodules.text.leaks import LeakFilter

_MAX_POSTS = 10_000_000


class Part(NamedTuple):
    """A corpus or a file, and how many posts to draw from it. None takes each post once."""

    source: str
    posts: int | None = None

    @classmethod
    def parse(cls, entry: str) -> Self:
        """From `SOURCE` or `SOURCE:POSTS`. A file wins over a corpus that is spelt the same."""
        counted = re.fullmatch(r"(.+):([\d_]*\d)", entry)
        source, posts = (counted[1], int(counted[2].replace("_", ""))) if counted else (entry, None)
        if posts is not None and not 0 < posts <= _MAX_POSTS:
            raise InputError(f"--data.mixture draws 1 to {_MAX_POSTS:,} posts, not {entry!r}")
        path = Path(source).expanduser()
        return cls(
            source if source in MIXABLE and not path.is_file() else str(path.absolute()), posts
        )

    def __str__(self) -> str:
        return self.source if self.posts is None else f"{self.source}:{self.posts}"


def read_mixture(
    store: CorpusStore, parts: Sequence[Part], read_file: Callable[[str], list[Example]]
) -> list[Example]:
    """The named corpora lose every post that the moderation models are scored on."""
    files = [part.source for part in parts if part.source not in MIXABLE]
    for path in files:
        if not Path(path).is_file():
            raise InputError(f"--data.mixture: {path} is no file, nor one of {', '.join(MIXABLE)}")
    own = {path: read_file(path) for path in files}  # bad data should show before a download
    languages = {CORPORA[source].language for source, _ in parts if source not in own}
    held_out = LeakFilter(held_out_texts(store, languages != {"en"}) if languages else ())
    mixed: list[Example] = []
    for source, count in parts:
        posts = own[source] if source in own else posts_to_mix(store, source, held_out)
        if not posts:
            raise InputError(f"--data.mixture: {source} has no posts to train on; leave it out")
        mixed += posts if count is None else _draw(posts, count)
    if len({post.exclusive for post in mixed if post.labels}) > 1:
        raise InputError(
            "--data.mixture cannot mix classes, of which a post has one, with labels; "
            "give each class a column of its own"
        )
    return [replace(post, id=str(index)) for index, post in enumerate(mixed)]


def _draw(posts: list[Example], count: int) -> list[Example]:
    """Posts repeat if there are too few. Short ones are likelier, as they cost least to learn."""
    chance = random.Random(0)
    shuffled = sorted(posts, key=lambda post: chance.expovariate(1) * max(len(post.text), 100))
    return posts * (count // len(posts)) + shuffled[: count % len(posts)]

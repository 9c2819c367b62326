"""What a row of the table of corpora can say."""

import random
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from datamodules.corpora.files import CorpusFile, Reader
from datamodules.examples import Example, Gold, Split
from datamodules.io.downloads import CorpusStore

Use = Literal["text", "sentiment", "opinion"]
_DRAWN_SHARE = 0.1


@dataclass(frozen=True)
class Corpus:
    """A named corpus, and what it may be used for.

    Attributes:
        splits: For each split that it has, a file, or a reader where a file cannot say it.
        gold: The annotations that it has as a dataset. With any, `--data.dataset` may name it.
        mixable: Whether `--data.mixture` may name it.
        auxiliary: Its readers as unlabelled text, as sentiment or as opinion words.
        benchmark: Whether moderation models are scored on it. No mixture then holds a post of
            its validation or test set.
        drawn: The splits that are each a seeded tenth of its train.
        language: The code of its language.
        scored_as: The dataset whose validation and test sets it uses, if another's.
        trained_as: The dataset whose training set it uses, if another's.
        pooled: Whether train is drawn from a pool of posts, and is no official split. The
            posts of a user's own validation and test files are then taken out of it.
        for_decoder: Marks the validation posts that choose a decoder, if not all do.
        part_of: The dataset that it is cut from, whose test posts the leak filter guards too.
    """

    splits: Mapping[Split, CorpusFile | Reader] = field(default_factory=dict)
    gold: Gold = Gold.NONE
    mixable: bool = False
    auxiliary: Mapping[Use, Reader] = field(default_factory=dict)
    benchmark: bool = False
    drawn: tuple[Split, ...] = ()
    language: str = "en"
    scored_as: str | None = None
    trained_as: str | None = None
    pooled: bool = False
    for_decoder: Callable[[CorpusStore, list[Example]], list[Example]] | None = None
    part_of: str | None = None

    def has(self, store: CorpusStore, split: Split) -> bool:
        source = self.splits.get(split)
        if isinstance(source, CorpusFile) and source.optional:
            return source.is_in(store)
        return source is not None or split in self.drawn

    def read(self, store: CorpusStore, split: Split) -> list[Example]:
        source = self.splits["train" if split in self.drawn else split]
        if isinstance(source, CorpusFile):
            # All splits at once, so that a machine that has trained can also test offline.
            files = [file for file in self.splits.values() if isinstance(file, CorpusFile)]
            store.fetch([name for file in files for name in file.names])
            posts = source.read(store, self.gold)
        else:
            posts = list(source(store))
        if self.drawn and split in ("train", *self.drawn):
            return [post for post in posts if self._drawn_split(post.text) == split]
        return posts

    def held_out_texts(self, store: CorpusStore) -> Iterator[str]:
        """The texts of its validation and test sets. A file's gold is not read."""
        splits: tuple[Split, ...] = ("val", "test")
        for split in splits:
            if isinstance(file := self.splits.get(split), CorpusFile):
                yield from (x.text for x in replace(file, labels=None).read(store, Gold.NONE))
            elif self.has(store, split):
                yield from (x.text for x in self.read(store, split))

    def _drawn_split(self, text: str) -> Split:
        """The text is the seed, so equal texts fall on one side."""
        tenth = int(random.Random(text).random() / _DRAWN_SHARE)
        return self.drawn[tenth] if tenth < len(self.drawn) else "train"

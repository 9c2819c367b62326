"""The table of datasets: what `--data.dataset` can name, and where each split comes from."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import get_args

from datamodules.corpora.civil_comments import read_civil_comments
from datamodules.corpora.files import CorpusFile, fetch_only
from datamodules.corpora.raters import (
    mark_test_like,
    read_development_posts,
    read_rated,
    without_development_posts,
)
from datamodules.corpora.sample import read_sample
from datamodules.corpora.semeval import SEMEVAL_FILES
from datamodules.examples import Example, Gold, Split
from datamodules.io.downloads import CorpusStore
from datamodules.mixture import read_every_corpus

Reader = Callable[[CorpusStore], list[Example]]


@dataclass(frozen=True)
class Dataset:
    """A named corpus.

    Attributes:
        gold: The annotations that it has.
        splits: For each split that it has, a file, or a reader where a file cannot say it.
        language: The code of its language.
        scored_as: The dataset whose validation and test sets it uses, if another's.
        trained_as: The dataset whose training set it uses, if another's.
        pooled: Whether train is drawn from a pool of posts, and is no official split. The
            posts of a user's own validation and test files are then taken out of it.
        for_decoder: Marks the validation posts that choose a decoder, if not all do.
        part_of: The dataset that it is cut from, whose test posts the leak filter guards too.
    """

    gold: Gold
    splits: Mapping[Split, CorpusFile | Reader]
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
        return source is not None

    def read(self, store: CorpusStore, split: Split) -> list[Example]:
        source = self.splits[split]
        if not isinstance(source, CorpusFile):
            return source(store)
        # All splits at once, so that a machine that has trained can also test offline.
        files = [file for file in self.splits.values() if isinstance(file, CorpusFile)]
        fetch_only(store, [name for file in files for name in file.names])
        return source.read(store, DATASETS[self.scored_as].gold if self.scored_as else self.gold)


def _olid_train(level: str) -> CorpusFile:
    return CorpusFile("olid", "olid-training-v1.0.tsv", label_column=f"subtask_{level}")


def _olid(level: str) -> Dataset:
    test = CorpusFile("olid", f"testset-level{level}.tsv", f"labels-level{level}.csv")
    return Dataset(Gold.LABELS, {"train": _olid_train(level), "test": test})


def _users_own_copy(language: str) -> Dataset:
    file = partial(CorpusFile, f"offenseval2020/{language}")
    splits: dict[Split, CorpusFile] = {
        "train": file("*train*.tsv"),
        "val": file("*dev*.tsv", optional=True),
        "test": file("*test*.tsv", "*label*"),
    }
    return Dataset(Gold.LABELS, splits, language)


def _semeval_for_development(votes: bool) -> Dataset:
    train = partial(without_development_posts, votes=votes)
    return Dataset(
        Gold.SPANS,
        {**SEMEVAL_FILES, "train": train, "test": read_development_posts},
        scored_as="semeval2021-dev" if votes else None,
        pooled=votes,
        for_decoder=mark_test_like,
        part_of="semeval2021",
    )


DATASETS = {
    "semeval2021": Dataset(Gold.SPANS, SEMEVAL_FILES, for_decoder=mark_test_like),
    "semeval2021-votes": Dataset(
        Gold.SPANS,
        {**SEMEVAL_FILES, "train": read_rated},
        scored_as="semeval2021",
        pooled=True,
        for_decoder=mark_test_like,
    ),
    "semeval2021-dev": _semeval_for_development(votes=False),
    "semeval2021-dev-votes": _semeval_for_development(votes=True),
    "olid": _olid("a"),
    "olid-b": _olid("b"),
    "olid-c": _olid("c"),
    "offenseval2020-en": Dataset(
        Gold.LABELS,
        {
            "train": _olid_train("a"),  # SOLID's text cannot be downloaded
            "test": CorpusFile("offenseval2020/en", "test_a_tweets.tsv", "test_a_labels.csv"),
        },
        trained_as="olid",
    ),
    "offenseval2020-ar": _users_own_copy("ar"),
    "offenseval2020-da": Dataset(
        Gold.LABELS,
        {
            "train": CorpusFile(
                "offenseval2020/da", "offenseval-da-training-v1.tsv", broken_lines=(2962,)
            ),
            "test": CorpusFile("offenseval2020/da", "offenseval-da-test-v1.tsv"),
        },
        language="da",
    ),
    "offenseval2020-el": Dataset(
        Gold.LABELS,
        {
            "train": CorpusFile("offenseval2020/el", "offenseval-greek-training-v1.tsv"),
            "test": CorpusFile(
                "offenseval2020/el", "offenseval-gr-test-v1.tsv", "greek-goldlabels.csv"
            ),
        },
        language="el",
    ),
    "offenseval2020-tr": _users_own_copy("tr"),
    "civil-comments": Dataset(Gold.LABELS, {"train": read_civil_comments}, pooled=True),
    "moderation": Dataset(
        Gold.SPANS | Gold.LABELS,
        {**SEMEVAL_FILES, "train": read_every_corpus},
        scored_as="semeval2021",
        pooled=True,
        for_decoder=mark_test_like,
    ),
    "sample": Dataset(
        Gold.SPANS | Gold.LABELS,
        {split: partial(read_sample, split=split) for split in get_args(Split)},
    ),
}

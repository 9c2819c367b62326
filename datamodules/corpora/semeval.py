"""SemEval-2021 Task 5, with the trial set as validation."""

import logging
from dataclasses import replace

from datamodules.corpora.raters import strict_offsets
from datamodules.downloads import CorpusStore
from datamodules.examples import Example, Split
from datamodules.posts import read_posts

log = logging.getLogger(__name__)

_FILES = {"train": "tsd_train.csv", "val": "tsd_trial.csv", "test": "tsd_test.csv"}


def read_semeval(store: CorpusStore, split: Split) -> list[Example]:
    return read_posts(store.fetch_folder("semeval2021") / _FILES[split], "spans")


def with_strict_labels(store: CorpusStore, trial: list[Example]) -> list[Example]:
    """Add what more than half of all of a post's raters marked."""
    strict = strict_offsets(store, {example.text for example in trial})
    if unrated := sum(example.text not in strict for example in trial):
        log.info(
            "%d trial posts are unrated or also test posts; they keep official labels", unrated
        )
    return [replace(e, strict_offsets=strict.get(e.text, e.offsets)) for e in trial]

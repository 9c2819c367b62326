"""SemEval-2021 Task 5, and keeping its held-out posts out of the corpora that contain them."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from datamodules.corpora.files import CorpusFile
from datamodules.examples import Example, Gold, Split
from datamodules.io.downloads import CorpusStore
from datamodules.text.leaks import LeakFilter

log = logging.getLogger(__name__)

SEMEVAL_FILES: dict[Split, CorpusFile] = {
    "train": CorpusFile("semeval2021", "tsd_train.csv"),
    "val": CorpusFile("semeval2021", "tsd_trial.csv"),
    "test": CorpusFile("semeval2021", "tsd_test.csv"),
}


def semeval_texts(store: CorpusStore, *splits: Split) -> list[str]:
    return [post.text for split in splits for post in SEMEVAL_FILES[split].read(store, Gold.NONE)]


def without_semeval_leaks(store: CorpusStore, pool: Sequence[Example]) -> list[Example]:
    """The posts that hold nothing of the trial and test sets, numbered from 0."""
    held_out = LeakFilter(semeval_texts(store, "val", "test"))
    kept = [post for post in pool if not held_out.leaks(post.text)]
    log.info("The leak filter removed %d of %d posts", len(pool) - len(kept), len(pool))
    return [replace(post, id=str(index)) for index, post in enumerate(kept)]

"""SemEval-2021 Task 5, with the trial set as validation."""

import logging
from dataclasses import replace

from datamodules.corpora.raters import majority, read_votes
from datamodules.examples import Example, Gold, Split, gold_spans
from datamodules.io.downloads import CorpusStore
from datamodules.io.posts import read_posts
from datamodules.text.leaks import LeakFilter

log = logging.getLogger(__name__)

_FILES = {"train": "tsd_train.csv", "val": "tsd_trial.csv", "test": "tsd_test.csv"}


def read_semeval(store: CorpusStore, split: Split) -> list[Example]:
    return read_posts(store.fetch_folder("semeval2021") / _FILES[split], Gold.SPANS)


def read_rated(store: CorpusStore, split: Split) -> list[Example]:
    """SemEval, but training is on every rated post that is no leak, with its raters' votes."""
    if split != "train":
        return read_semeval(store, split)
    held_out = LeakFilter(e.text for e in read_semeval(store, "val") + read_semeval(store, "test"))
    rated = read_votes(store)
    kept = [(text, votes) for text, votes in rated.items() if not held_out.leaks(text)]
    log.info("The leak filter removed %d of %d rated posts", len(rated) - len(kept), len(rated))
    return [
        Example(str(index), text, gold_spans(majority(votes)), votes=tuple(map(gold_spans, votes)))
        for index, (text, votes) in enumerate(kept)
    ]


def with_strict_labels(store: CorpusStore, trial: list[Example]) -> list[Example]:
    """Add what more than half of all of a post's raters marked."""
    votes = read_votes(store)
    strict = {e.text: majority(votes[e.text]) for e in trial if e.text in votes}
    if unrated := sum(example.text not in strict for example in trial):
        log.info(
            "%d trial posts are unrated or also test posts; they keep official labels", unrated
        )
    return [replace(e, strict_offsets=strict.get(e.text, e.offsets)) for e in trial]


def halve_disputed(trial: list[Example]) -> list[Example]:
    """A post counts half if its official labels have a span and its strict ones have none.

    A tagger that learned from the votes would otherwise be tuned to abstain far too often.
    """
    return [replace(e, weight=0.5) if e.offsets and not e.strict_offsets else e for e in trial]

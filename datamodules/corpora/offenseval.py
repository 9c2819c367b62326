"""Level A of OLID and of OffensEval-2020's five languages. None has a validation set."""

from dataclasses import replace
from pathlib import Path

from datamodules.errors import InputError
from datamodules.examples import OFFENSIVE, Example, Gold, Split
from datamodules.io.downloads import CorpusStore
from datamodules.io.labels import read_labels
from datamodules.io.posts import read_posts
from datamodules.io.predictions import require_same_ids

# The training file, the test file, and the test labels where they stand apart.
_FILES = {
    "en": (None, "test_a_tweets.tsv", "test_a_labels.csv"),
    "ar": ("*train*.tsv", "*test*.tsv", "*label*"),
    "da": ("offenseval-da-training-v1.tsv", "offenseval-da-test-v1.tsv", None),
    "el": ("offenseval-greek-training-v1.tsv", "offenseval-gr-test-v1.tsv", "greek-goldlabels.csv"),
    "tr": ("*train*.tsv", "*test*.tsv", "*label*"),
}
LANGUAGES = tuple(_FILES)


def read_olid(store: CorpusStore, split: Split) -> list[Example]:
    folder = store.fetch_folder("olid")
    if split == "train":
        return read_posts(folder / "olid-training-v1.0.tsv", Gold.LABELS)
    return _join(folder / "testset-levela.tsv", folder / "labels-levela.csv")


def read_offenseval(language: str, store: CorpusStore, split: Split) -> list[Example]:
    """English trains on OLID, because SOLID cannot be downloaded."""
    train, test, labels = _FILES[language]
    if split == "train" and train is None:
        return read_olid(store, split)
    folder = store.fetch_folder(f"offenseval2020/{language}")
    if split == "train":
        return read_posts(_find(folder, str(train), "training file"), Gold.LABELS)
    if labels is None:
        return read_posts(folder / test, Gold.LABELS)
    answers = _find(folder, labels, "test labels")
    return _join(_find(folder, test, "test file", besides=answers), answers)


def _find(folder: Path, pattern: str, what: str, besides: Path | None = None) -> Path:
    found = [path for path in folder.glob(pattern) if path != besides and path.name[0] != "."]
    if len(found) != 1:
        raise InputError(
            f"{folder} has {len(found)} files like {pattern}; this language cannot be downloaded, "
            f"so save the organisers' {what} there, once"
        )
    return found[0]


def _join(tweets: Path, answers: Path) -> list[Example]:
    posts, labels = read_posts(tweets, Gold.NONE), read_labels(answers)
    require_same_ids([post.id for post in posts], labels, str(answers))
    return [replace(post, labels={OFFENSIVE: float(labels[post.id])}) for post in posts]

"""The name of a user's own corpus, which its runs and its leaderboard go by."""

import re
from pathlib import Path

from datamodules.corpora.table import DATASETS
from datamodules.errors import InputError
from datamodules.io.textfiles import plain_name

_SPLIT_WORDS = {
    "train",
    "training",
    "val",
    "valid",
    "validation",
    "dev",
    "trial",
    "test",
    "testing",
}
_GENERAL_WORDS = {"data", "dataset", "datasets"}


def name_after(path: str) -> str:
    """forum_train.csv, forum/test.csv and forum/data/dev.csv are all parts of "forum"."""
    file = plain_name(Path(path).expanduser().absolute())
    for part in (file.stem, *(folder.name for folder in file.parents)):
        words = [x for x in re.split(r"[\W_]+", part) if x and x.lower() not in _SPLIT_WORDS]
        if (name := "-".join(words)) and name.lower() not in _GENERAL_WORDS:
            return f"own-{name}" if name in DATASETS else name
    return "custom"


def check_name(name: str) -> None:
    if name in DATASETS:
        raise InputError(f"{name!r} is a public dataset's name; choose another --data.name")
    if not name.strip() or not name.isprintable() or len(name) > 100:
        raise InputError("--data.name must be 1 to 100 printable characters")

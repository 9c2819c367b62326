"""What to time, the clock, and a row of results."""

import math
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import torch

from datamodules.corpora.table import read_corpus
from datamodules.examples import Example, Split
from datamodules.io.downloads import CorpusStore

DATASET, LONG_POSTS = "semeval2021", "posts of 20,000 characters"


@dataclass
class Plan:
    """An empty folder, and the command's flags."""

    scratch: Path
    scale: float
    model: str
    names: list[str]
    bundles: Path | None
    speeds: Path | None
    peers: bool

    threads = torch.get_num_threads()

    def scaled(self, count: int) -> int:
        return math.ceil(count * self.scale)

    def long_posts(self) -> list[str]:
        text = " ".join(texts_of(DATASET, "train"))
        return [text[x : x + 20_000] for x in range(0, len(text), 20_000)][: self.scaled(30)]


@dataclass
class Row:
    """The time that some posts took. Its ratio is above 1 if it is the faster per post."""

    work: str
    posts: int
    seconds: float
    against: "Row | None" = None
    notes: str = ""

    HEADER = ("Work", "Posts", "Seconds", "Posts/s", "Ratio", "Against", "Notes")

    @property
    def rate(self) -> float:
        return self.posts / self.seconds

    def cells(self) -> list[str]:
        figures = f"{self.posts:,}", f"{self.seconds:,.2f}", f"{self.rate:,.1f}"
        compared = [f"{self.rate / x.rate:.2f}", x.work] if (x := self.against) else ["", ""]
        return [self.work, *figures, *compared, self.notes]


def posts_of(corpus: str, split: Split) -> list[Example]:
    return read_corpus(CorpusStore(), corpus, split)


def texts_of(corpus: str, split: Split) -> list[str]:
    return [post.text for post in posts_of(corpus, split)]


def now() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()


def seconds_of(work: Callable[..., object], *arguments: object, **keywords: object) -> float:
    started = now()
    work(*arguments, **keywords)
    return now() - started

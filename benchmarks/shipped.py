"""The speed of every shipped model, in one run on the same posts. The leaderboard shows them."""

import argparse
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import torch

import zoo
from benchmarks.timing import print_table, seconds_of
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits
from zoo.pretrained import PRETRAINED
from zoo.reports.leaderboard.speeds import Speeds, speeds_file, write_speeds
from zoo.runs.record import environment
from zoo.text.disguises import forget_chunks

_DATASET = "semeval2021"
_WARM_UP_POSTS = 16
# Some models load a dictionary when they first meet a hashtag or an emoji.
_TWEET = "@USER it's #notmyproblem \U0001f644"


def posts_per_second(name: str, texts: Sequence[str], others: Sequence[str], threads: int) -> float:
    """From text to answer. It warms up on other posts, so that no cache has met the timed ones."""
    detector = zoo.load(name, threads=threads)
    forget_chunks()
    detector.predict(others)
    return round(len(texts) / seconds_of(partial(detector.predict, texts)), 1)


def measure(posts: int, threads: int) -> Speeds:
    splits = Splits(Gold.SPANS, CorpusStore(), _DATASET)
    texts = [post.text for post in splits["test"][:posts]]
    others = [_TWEET, *(post.text for post in splits["val"][:_WARM_UP_POSTS])]
    rates = {name: posts_per_second(name, texts, others, threads) for name in PRETRAINED}
    return Speeds(rates, _DATASET, len(texts), environment()["hardware"]["cpu"], threads)


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.shipped", description=__doc__)
    parser.add_argument("--posts", type=int, default=400, help="how many test posts to time")
    parser.add_argument("--threads", type=int, default=1)
    parser.add_argument("--output", type=Path, default=speeds_file())
    options = parser.parse_args()
    if min(options.posts, options.threads) < 1:
        parser.error("--posts and --threads must be at least 1")
    torch.set_num_threads(options.threads)
    speeds = measure(options.posts, options.threads)
    write_speeds(options.output, speeds)
    print_table(["Model", "Posts/s"], speeds.posts_per_second.items())

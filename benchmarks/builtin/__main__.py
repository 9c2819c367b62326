"""The built-in model's speed and quality, beside its peers. It needs the extra [peers]."""

import argparse
import logging
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from functools import partial

import profanity_check
import torch
from better_profanity import profanity

import zoo
from benchmarks.builtin.quality import Flagger, Quality
from benchmarks.inference import pipeline_speed
from benchmarks.timing import print_table, seconds_of
from datamodules.io.downloads import CorpusStore

_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_PEERS: dict[str, Flagger] = {
    "alt-profanity-check": profanity_check.predict,
    "better-profanity": lambda texts: list(map(profanity.contains_profanity, texts)),
}


def speeds(texts: Sequence[str], model: str | None) -> Iterator[list[str]]:
    yield ["System", "Answer", "Posts/s", "Ratio"]
    batch, theirs = pipeline_speed(_MINILM, texts)

    def row(name: str, answer: str, rate: float) -> list[str]:
        return [name, answer, f"{rate:,.0f}", f"{rate / theirs:.1f}"]

    def unseen() -> float:
        detector = zoo.load(model, threads=torch.get_num_threads())  # it remembers no word yet
        detector.predict(["Warming up"])
        return len(texts) / seconds_of(partial(detector.predict, texts))

    yield row(f"transformers' pipeline, MiniLM, batch {batch}", "spans", theirs)
    yield row("built-in", "spans and scores", statistics.median(unseen() for _ in range(5)))
    seconds = statistics.median(
        seconds_of(partial(profanity_check.predict, texts)) for _ in range(5)
    )
    yield row("alt-profanity-check", "a post's score", len(texts) / seconds)
    some = texts[::10]
    seconds = seconds_of(lambda: list(map(profanity.censor, some)))
    yield row("better-profanity", "censored text", len(some) / seconds)


def starts() -> Iterator[list[str]]:
    yield ["Command, in a new process", "Seconds"]
    for words in (["--help"], ["score", "--help"], ["detect", "--text", "Hello"]):
        run = partial(subprocess.check_output, [sys.executable, "-m", "cli", *words])
        yield [" ".join(words), f"{statistics.median(seconds_of(run) for _ in range(5)):.2f}"]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.builtin", description=__doc__)
    parser.add_argument("--model", help="another tagger, in place of the built-in one")
    parser.add_argument("--only", choices=["speed", "quality"])
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    quality = Quality(zoo.load(options.model), CorpusStore())
    tables = {
        "speed": [speeds([post.text for post in quality.semeval], options.model), starts()],
        "quality": [
            quality.disguises(),
            quality.thresholds(),
            quality.calibration(),
            quality.beside(_PEERS),
        ],
    }
    for kind in [options.only] if options.only else tables:
        for table in tables[kind]:
            print_table(next(table), table)

"""Posts a second beside transformers' MiniLM pipeline, and the wait for a first answer."""

import statistics
import subprocess
import sys
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from itertools import chain

import torch

import zoo
from benchmarks.inference import pipeline_speed
from benchmarks.timing import print_table, seconds_of
from zoo.text.disguises import forget_chunks

_MINILM = "sentence-transformers/all-MiniLM-L6-v2"
_PASSES = 5
Rate = tuple[str, str, float]


def print_speeds(models: Sequence[str], texts: Sequence[str], peers: Iterable[Rate]) -> None:
    print("## Speed\n")
    rates = chain((_rate(model, texts) for model in models), peers)
    print_table(["System", "Answer", "Posts/s", "Ratio"], _beside_the_pipeline(rates, texts))
    print_table(["Command, in a new process", "Seconds"], _starts(models))


def _beside_the_pipeline(rates: Iterable[Rate], texts: Sequence[str]) -> Iterator[list[str]]:
    batch, theirs = pipeline_speed(_MINILM, texts)
    pipeline = (f"transformers' pipeline, MiniLM, batch {batch}", "spans", theirs)
    for name, answer, rate in chain([pipeline], rates):
        yield [name, answer, f"{rate:,.0f}", f"{rate / theirs:.1f}"]


def _rate(model: str, texts: Sequence[str]) -> Rate:
    def unseen() -> float:
        detector = zoo.load(model, threads=torch.get_num_threads())  # it remembers no word yet
        forget_chunks()
        detector.predict(["Warming up"])
        return len(texts) / seconds_of(partial(detector.predict, texts))

    return model, "spans and scores", statistics.median(unseen() for _ in range(_PASSES))


def _starts(models: Sequence[str]) -> Iterator[list[str]]:
    first_answers = (["detect", "--model", model, "--text", "Hello"] for model in models)
    for words in (["--help"], ["score", "--help"], *first_answers):
        run = partial(subprocess.check_output, [sys.executable, "-m", "cli", *words])
        seconds = statistics.median(
            seconds_of(partial(run, stderr=subprocess.PIPE)) for _ in range(_PASSES)
        )
        yield [" ".join(words), f"{seconds:.2f}"]

"""Time an epoch on SemEval's training set, ours beside a peer's, from a sample of its steps."""

import argparse
import logging
import os
import tempfile
import warnings
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from benchmarks.timing import print_table
from benchmarks.training.sampling import Epoch
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits

_MODELS = ["flair_crf", "roberta"]


def rows(models: list[str], effort: int) -> Iterator[list[str]]:
    train = Splits(Gold.SPANS, CorpusStore(), "semeval2021")["train"]
    for model in models:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TOXIC_ZOO_CACHE"] = str(Path(scratch, "cache"))
            compare = import_module(f"benchmarks.training.{model}").compare
            for name, ours, peer_name, peer in compare(train, effort, Path(scratch)):
                ratio = f"{peer.seconds / ours.seconds:.2f}"
                yield [name, *_cells(ours), peer_name, *_cells(peer), ratio]


def _cells(epoch: Epoch) -> list[str]:
    figures = zip(epoch, (",.0f", ",.0f", ".1f"), strict=True)
    return ["" if figure is None else format(figure, form) for figure, form in figures]


if __name__ == "__main__":
    parser = argparse.ArgumentParser("python -m benchmarks.training", description=__doc__)
    parser.add_argument("--models", nargs="+", choices=_MODELS, default=_MODELS)
    parser.add_argument("--effort", type=int, default=1, help="multiplies the steps that are timed")
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    costs = ["Epoch, s", "One-off encoding, s", "Peak memory, GB"]
    print_table(["Ours", *costs, "Against", *costs, "Ratio"], rows(options.models, options.effort))

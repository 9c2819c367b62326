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
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.splits import Splits

_MODELS = ["tposd", "flair_crf", "roberta"]


def rows(models: list[str], effort: int) -> Iterator[list[str]]:
    train = Splits(Gold.SPANS, CorpusStore(), "semeval2021")["train"]
    for model in models:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["TOXIC_ZOO_CACHE"] = str(Path(scratch, "cache"))
            compare = import_module(f"benchmarks.training.{model}").compare
            for name, ours, peer_name, peer in compare(train, effort, Path(scratch)):
                times = ["none" if x is None else f"{x:,.0f}" for x in (*ours, *peer)]
                yield [
                    name,
                    *times[:2],
                    peer_name,
                    *times[2:],
                    f"{peer.seconds / ours.seconds:.1f}",
                ]


parser = argparse.ArgumentParser("python -m benchmarks.training", description=__doc__)
parser.add_argument("--models", nargs="+", choices=_MODELS, default=_MODELS)
parser.add_argument("--effort", type=int, default=1, help="multiplies the steps that are timed")
options = parser.parse_args()
logging.disable(logging.WARNING)
warnings.simplefilter("ignore")
times = ["Epoch, s", "One-off encoding, s"]
print_table(["Ours", *times, "Against", *times, "Ratio"], rows(options.models, options.effort))

"""Time the zoo beside its peers. Both sides get torch's threads, which OMP_NUM_THREADS sets."""

import argparse
import logging
import os
import pkgutil
import tempfile
import warnings
from collections.abc import Sequence
from pathlib import Path

from benchmarks.moderation.markdown import Table
from benchmarks.speed.timing import Plan, Row
from zoo.pretrained import PRETRAINED
from zoo.runs.record import environment

_PARTS = {
    "python": ("inference:one_model", "One model in Python"),
    "models": ("inference:shipped_models", "The shipped models"),
    "detect": ("commands:detect", "The detect command"),
    "serve": ("serving:serve", "The server"),
    "runs": ("commands:runs", "Commands that make and compare runs"),
    "roberta": ("roberta:epochs", "An epoch of ToxicRoBERTa on SemEval"),
    "flair": ("flair_crf:epochs", "An epoch of FlairCRF on SemEval"),
}


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser("python -m benchmarks.speed", description=__doc__)
    add = parser.add_argument
    add("parts", nargs="+", choices=_PARTS, metavar="PART", help=f"of {', '.join(_PARTS)}")
    add("--scale", type=float, default=1, help="multiplies the posts, seconds and steps")
    add("--model", default="builtin", help="for python, detect and serve")
    add("--names", nargs="+", choices=PRETRAINED, default=list(PRETRAINED), help="for models")
    add("--bundles", type=Path, metavar="FOLDER", help="keep and reuse the int8 bundles here")
    add("--speeds", type=Path, metavar="FILE", help="where models writes the leaderboard's speeds")
    add("--peers", action="store_true", help="time other packages too; needs the extra [peers]")
    options = vars(parser.parse_args(arguments))
    if not options["scale"] > 0:
        parser.error("--scale must be above 0")
    for part, title in map(_PARTS.__getitem__, options.pop("parts")):
        with tempfile.TemporaryDirectory() as scratch:
            rows = pkgutil.resolve_name(f"benchmarks.speed.{part}")(Plan(Path(scratch), **options))
            Table(title, Row.HEADER, map(Row.cells, rows)).print()
    facts, allocator = environment(), os.environ.get("LD_PRELOAD", "the default allocator")
    versions = (f"{name} {version}" for name, version in facts["versions"].items())
    print(facts["hardware"]["cpu"], f"{Plan.threads} threads", allocator, *versions, sep=", ")


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    warnings.simplefilter("ignore")
    main()

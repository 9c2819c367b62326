"""Moderation models' quality, as Markdown tables. Choose models on validation only."""

import argparse
import logging
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import get_args

import zoo
from benchmarks.moderation.answers import Answers
from benchmarks.moderation.cases import cases_table, read_cases
from benchmarks.moderation.details import DETAILS
from benchmarks.moderation.errors import error_tables
from benchmarks.moderation.headline import headline
from benchmarks.moderation.markdown import Table
from benchmarks.moderation.sets import Sets
from benchmarks.moderation.written import Part
from datamodules.errors import InputError
from datamodules.io.downloads import CorpusStore

_TEST_ONLY = ("surge", "perspective", "identities", "clients", "cases")
_QUALITY = (
    *("semeval", "disguises", "hatexplain", "offenseval", "dynahate", "gab", "threats", "hate"),
    *("civil", "tweets", "amazon", "paragraphs", "surrounded", "languages"),
    *("calibration", "thresholds"),
)
_ON_REQUEST = ("multilingual", "written")


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m benchmarks.moderation", description=__doc__)
    add, rows = parser.add_argument, (*_QUALITY, *_TEST_ONLY, *_ON_REQUEST)
    add("models", nargs="+", metavar="MODEL", help="a name, checkpoint, run folder or bundle")
    add("--split", choices=get_args(Part), default="validation", help="by default validation")
    add("--only", nargs="+", choices=rows, metavar="ROW", help=f"of {', '.join(rows)}")
    add("--cases", nargs="+", type=Path, default=[], metavar="FILE", help="test cases, as JSONL")
    add("--limit", type=_positive, metavar="N", help="a seeded sample of N posts from each set")
    add("--errors", type=_positive, metavar="N", help="show each validation set's N worst")
    add("--device", default="cpu", help="where the models compute, such as cuda")
    add("--peers", action="store_true", help="measure other packages; needs the extra [peers]")
    return parser


def _positive(text: str) -> int:
    if not text.isdecimal() or not int(text):
        raise argparse.ArgumentTypeError("must be a whole number above 0")
    return int(text)


def _chosen_rows(options: argparse.Namespace) -> Sequence[str]:
    if "cases" in (options.only or ()) and not options.cases:
        raise InputError("--only cases needs --cases FILE")
    if options.split == "test":
        if options.errors:
            raise InputError("--errors is for validation; a test set that is read is spent")
        return options.only or (*_QUALITY, *_TEST_ONLY)
    if options.cases or set(options.only or ()) & set(_TEST_ONLY):
        raise InputError(f"{', '.join(_TEST_ONLY)} have no validation part; pass --split test")
    return options.only or _QUALITY


def _tables(options: argparse.Namespace, sets: Sets, names: Sequence[str]) -> Iterator[Table]:
    cases = [(path.name, read_cases(path)) for path in options.cases]
    # ONNX Runtime would take every core, whatever this variable says.
    threads = int(os.environ.get("OMP_NUM_THREADS") or 0) or None
    models = [
        Answers(name, zoo.load(name, device=options.device, threads=threads))
        for name in options.models
    ]
    yield from headline(models, sets, names)
    yield from (cases_table(name, own, models) for name, own in cases)
    for name, tables in DETAILS.items():
        if name in names:
            yield from tables(models, sets)
    for model in models if options.errors else ():
        yield from error_tables(model, sets, names, options.errors)


def _run(options: argparse.Namespace) -> None:
    names, sets = _chosen_rows(options), Sets(CorpusStore(), options.split, options.limit)
    if options.peers:
        from benchmarks.moderation.peers import peer_table

        peer_table(sets).print()
    for table in _tables(options, sets, names):
        table.print()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = _parser()
    try:
        _run(parser.parse_args(arguments))
    except InputError as error:
        parser.error(str(error))


if __name__ == "__main__":
    logging.disable(logging.WARNING)
    main()

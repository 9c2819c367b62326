"""Write a self-contained bundle that runs on ONNX Runtime, and check it against its source."""

import argparse
import pkgutil
import shlex
from collections.abc import Sequence
from pathlib import Path

import zoo
from datamodules.errors import InputError
from ensembles.methods import METHODS
from zoo.commands.detector_flags import add_detector_flags, decoding_options, hardware_options
from zoo.inference.bundles.export import require_room


def main(args: Sequence[str]) -> None:
    parser = argparse.ArgumentParser("toxic-zoo export", description=__doc__, allow_abbrev=False)
    parser.add_argument("sources", nargs="+", help="names, checkpoints, run folders or bundles")
    parser.add_argument("folder", type=Path, help="a new or empty folder")
    parser.add_argument("--int8", action="store_true", help="smaller and faster, but less exact")
    parser.add_argument("--method", choices=METHODS, help="for several sources")
    parser.add_argument("--k", type=int, help="the votes that a word needs; by default a majority")
    parser.add_argument("--model", help="your own model's class, as module.Name")
    add_detector_flags(parser)
    options = parser.parse_args(args[1:])
    if not options.method and (len(options.sources) > 1 or options.k is not None):
        raise InputError("an ensemble needs --method: intersection, union, vote or mean")
    require_room(options.folder.expanduser())
    decoding, model_class = decoding_options(options), _own_class(options.model)

    members = [
        zoo.load(source, model_class=model_class, **hardware_options(options))
        for source in options.sources
    ]
    detector = zoo.combine(members, options.method, options.k) if options.method else members[0]
    detector.with_options(**decoding).save(options.folder, int8=options.int8)
    print(f"Next: toxic-zoo detect --model {shlex.quote(str(options.folder))} --text 'Any post'")


def _own_class(name: str | None) -> type | None:
    try:
        return pkgutil.resolve_name(name) if name else None
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"cannot import {name} ({error}); is it on PYTHONPATH?") from error

"""Mark or mask the toxic words in your own text, or label it with a classifier."""

import argparse
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from io import BufferedIOBase
from pathlib import Path
from typing import TextIO, cast

from tqdm import tqdm

import zoo
from datamodules.errors import InputError
from datamodules.io.storage import atomic_path
from datamodules.io.streaming import Feed, FeedReader, Post
from datamodules.io.textfiles import Pipe
from zoo.commands.detector_flags import (
    add_detector_flags,
    add_model_flag,
    decoding_options,
    hardware_options,
)
from zoo.inference.detector import Detector
from zoo.inference.formats import Formats, redacted
from zoo.inference.prediction import Prediction

_FORMATS = ("jsonl", "csv", "semeval", "html", "terminal")


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    decoding = decoding_options(options)
    with ExitStack() as stack:
        feed = _open_feed(options, stack)
        detector = zoo.load(options.model, **hardware_options(options), **decoding)
        if options.redact and detector.task == "labels":
            raise InputError("a classifier marks no words; --redact needs a tagger")
        output = sys.stdout
        if options.output:
            scratch = stack.enter_context(atomic_path(options.output))
            output = stack.enter_context(scratch.open("w", encoding="utf-8", newline=""))
        colour = output.isatty() and not os.environ.get("NO_COLOR")
        formats = Formats(detector.task, feed.columns, colour, options.redact)
        write = getattr(formats, options.format or _default_format(options.output, output))
        for piece in write(_results(detector, feed, options.redact, output)):
            output.write(piece)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo detect", description=__doc__, allow_abbrev=False)
    parser.add_argument("file", nargs="?", help="text, CSV, TSV or JSON Lines; - is standard input")
    parser.add_argument("--text", action="append", help="a post, in place of a file; repeatable")
    add_model_flag(parser)
    parser.add_argument("--column", help="the column that holds the posts")
    parser.add_argument("--input", choices=["lines", "table"], help="by default it is recognised")
    parser.add_argument(
        "--format", choices=_FORMATS, help="by default that of --output, else terminal or jsonl"
    )
    parser.add_argument("--output", type=Path, help="the file to write; by default standard output")
    parser.add_argument("--redact", action="store_true", help="replace flagged characters with *")
    add_detector_flags(parser)
    return parser


def _open_feed(options: argparse.Namespace, stack: ExitStack) -> Feed:
    if options.text is not None:
        if options.file or options.column or options.input:
            raise InputError("--text goes with no file, --column or --input")
        posts = [Post(index, text) for index, text in enumerate(options.text)]
        return Feed([posts], len(posts), [])
    reader = FeedReader(options.column, options.input)
    if options.file in (None, "-"):
        if sys.stdin is None or (options.file is None and sys.stdin.isatty()):
            raise InputError("pass a file, --text, or - to type posts")
        pipe = Pipe(cast(BufferedIOBase, sys.stdin.buffer), "standard input")
    elif (path := Path(options.file).expanduser()).is_fifo():
        pipe = Pipe(stack.enter_context(path.open("rb")), options.file)
    else:
        if (
            options.output
            and options.output.exists()
            and path.resolve() == options.output.resolve()
        ):
            raise InputError(f"--output would replace the input, {path}; choose another file")
        return reader.file(path)
    return stack.enter_context(reader.pipe(pipe))


def _default_format(path: Path | None, output: TextIO) -> str:
    suffix = path.suffix.lower()[1:] if path else ""
    return suffix if suffix in _FORMATS else "terminal" if output.isatty() else "jsonl"


def _results(
    detector: Detector, feed: Feed, redact: bool, output: TextIO
) -> Iterator[tuple[Post, Prediction]]:
    with tqdm(total=feed.total, unit=" posts", disable=None, leave=False, delay=0.5) as bar:
        for posts in feed.chunks:
            predictions = detector.predict(post.text for post in posts)
            if output.isatty():
                bar.clear()
            yield from zip(
                posts, map(redacted, predictions) if redact else predictions, strict=True
            )
            output.flush()
            bar.update(len(posts))

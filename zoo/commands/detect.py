"""Mark or mask the toxic words in your own text, or label it with a classifier."""

import argparse
import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from functools import partial
from io import BufferedIOBase
from itertools import chain, count
from pathlib import Path
from typing import TextIO, cast

from tqdm import tqdm

import zoo
from datamodules.errors import InputError
from datamodules.io.options import FileOptions
from datamodules.io.storage import atomic_path
from datamodules.io.textfiles import Pipe
from zoo.commands.detector_flags import (
    add_detector_flags,
    add_model_flag,
    decoding_options,
    hardware_options,
    model_path,
)
from zoo.commands.early_end import EarlyEnd
from zoo.inference.detector import Detector
from zoo.inference.inputs import Post, PostReader, PostStream
from zoo.inference.output.formats import Formats, Results, redacted
from zoo.inference.output.row_redaction import redacted_row
from zoo.inference.output.tally import Tally
from zoo.inference.pool import Scored, scored_chunks
from zoo.reports.highlight import one_line
from zoo.runs.output_checks import check_output, output_format

log = logging.getLogger(__name__)

_FILE_FORMATS = ("jsonl", "csv", "semeval", "html", "terminal")
_FORMATS = (*_FILE_FORMATS, "label-studio", "doccano")
_FORMAT_OF_SUFFIX = {f".{name}": name for name in _FILE_FORMATS} | {".ndjson": "jsonl"}
_PLAIN_SUFFIXES = (".json", ".txt", ".log", ".out")


def main(args: Sequence[str]) -> None:
    options = _parser().parse_args(args[1:])
    decoding = decoding_options(options)
    chosen_format = _chosen_format(options)
    word_lists = [*options.always_file, *options.never_file]
    inputs = [options.file, model_path(options), options.other_languages, *word_lists]
    check_output(options.output or Path("/dev/stdout"), inputs)
    end, tally = EarlyEnd(), Tally()
    with end.on_signals(), ExitStack() as stack:
        stream = _open_posts(options, stack)
        load = partial(zoo.load, options.model, **hardware_options(options), **decoding)
        detector = load()
        _require_fitting_flags(options, detector)
        output, scratch = sys.stdout, None
        if options.output:
            scratch = stack.enter_context(atomic_path(options.output))
            output = stack.enter_context(scratch.open("w", encoding="utf-8", newline=""))
        colour = output.isatty() and not os.environ.get("NO_COLOR")
        formats = Formats(detector.marks_words, stream.columns, colour, options.redact)
        name = chosen_format or ("terminal" if output.isatty() else "jsonl")
        write = getattr(formats, name.replace("-", "_"))
        scored = scored_chunks(stream, detector, options.threads, load)
        results = _results(stack.enter_context(closing(scored)), stream.total, output, end)
        try:
            for piece in write(_shown(results, options, tally)):
                output.write(piece)
        except InputError as error:  # a row that the format cannot hold
            end.cause = error
        output.flush()
        summary = one_line(tally.summary(with_flagged=not detector.picks_class))
        if end.cause:
            if tally.posts and scratch and scratch.is_file():
                output.close()
                is_whole = stream.total is None and isinstance(end.cause, SystemExit)
                kept = scratch.rename(_unused_name(options.output, is_whole))
                summary += f"\nThe results so far are in {kept}"
            if tally.posts:
                log.warning("Stopped after %s", summary)
            raise end.cause
    log.info("%s", summary)
    if tally.unread:
        log.warning(
            "Unread posts are in a language other than %s, so a low score does not mean that they "
            "are civil. --other_languages multilingual, or another model, can read more",
            " or ".join(detector.languages),
        )


def _unused_name(output: Path, is_whole: bool) -> Path:
    """Where a run that ended early goes. A signal is how an endless pipe ends, so that is whole."""
    output = output.resolve()
    marks = chain([""] if is_whole else [], [".partial"], (f".partial-{n}" for n in count(2)))
    names = (output.with_stem(output.stem + mark) for mark in marks)
    return next(name for name in names if not name.exists())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("toxic-zoo detect", description=__doc__, allow_abbrev=False)
    parser.add_argument(
        "file",
        nargs="?",
        help="a post a line, a table or an annotation tool's export; - is standard input",
    )
    parser.add_argument("--text", action="append", help="a post, in place of a file; repeatable")
    add_model_flag(parser)
    parser.add_argument("--column", "--data.text_column", help="the column that holds the posts")
    parser.add_argument("--data.id_column", dest="id_column", help="the column that holds the ids")
    parser.add_argument(
        "--encoding", "--data.encoding", help="such as cp1251; by default it is found"
    )
    parser.add_argument("--input", choices=["lines", "table"], help="by default it is recognised")
    parser.add_argument(
        "--format", choices=_FORMATS, help="by default that of --output, else terminal or jsonl"
    )
    parser.add_argument("--output", type=Path, help="the file to write; by default standard output")
    parser.add_argument(
        "--flagged", action="store_true", help="write only flagged and unread posts"
    )
    parser.add_argument("--redact", action="store_true", help="mask the flagged words")
    parser.add_argument("--mask", metavar="CHARACTER", help="for --redact; by default *")
    add_detector_flags(parser)
    return parser


def _open_posts(options: argparse.Namespace, stack: ExitStack) -> PostStream:
    file_options = FileOptions(
        options.column, id_column=options.id_column, encoding=options.encoding
    )
    if options.text is not None:
        if options.file or options.input or file_options != FileOptions():
            raise InputError("--text goes with no file, --column, --encoding or --input")
        posts = [Post(index, text) for index, text in enumerate(options.text)]
        return PostStream([posts], len(posts), [])
    reader = PostReader(file_options, options.input)
    if options.file in (None, "-"):
        if sys.stdin is None or (options.file is None and sys.stdin.isatty()):
            raise InputError("pass a file, --text, or - to type posts")
        pipe = Pipe(cast(BufferedIOBase, sys.stdin.buffer), "standard input", options.encoding)
    elif (path := Path(options.file).expanduser()).is_fifo():
        pipe = Pipe(stack.enter_context(path.open("rb")), options.file, options.encoding)
    else:
        return reader.file(path)
    return stack.enter_context(reader.pipe(pipe))


def _chosen_format(options: argparse.Namespace) -> str | None:
    """The format that is named, or that the output's suffix asks for."""
    output = options.output
    if not options.format and output and output.suffix.lower() in _PLAIN_SUFFIXES:
        log.info("Writing %s as JSON Lines; --format chooses another format", output)
        return "jsonl"
    return output_format(output, _FORMAT_OF_SUFFIX, options.format)


def _require_fitting_flags(options: argparse.Namespace, detector: Detector) -> None:
    if options.redact and not detector.marks_words:
        raise InputError("a classifier marks no words; --redact needs a tagger")
    if options.mask is not None and not (options.redact and len(options.mask) == 1):
        raise InputError("--mask takes one character, and goes with --redact")
    if options.flagged and detector.picks_class:
        raise InputError("this model gives each post a class and flags none; drop --flagged")


def _results(scored: Iterator[Scored], total: int | None, output: TextIO, end: EarlyEnd) -> Results:
    with tqdm(total=total, unit=" posts", disable=None, leave=False, delay=0.5) as bar:
        # Writing to a pipe may block for good, so there a signal must get through.
        for posts, predictions in end.steps(scored, protect=output.seekable()):
            if output.isatty():
                bar.clear()
            yield from zip(posts, predictions, strict=True)
            output.flush()
            bar.update(len(posts))


def _shown(results: Results, options: argparse.Namespace, tally: Tally) -> Results:
    """The results to write. The tally counts all of them."""
    for post, prediction in results:
        if options.redact and prediction.flagged:
            yield redacted_row(post, prediction, options.mask), redacted(prediction, options.mask)
        elif prediction.flagged or not prediction.understood or not options.flagged:
            yield post, prediction
        tally.add(prediction)

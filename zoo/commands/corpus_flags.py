"""The flags and the text that `train-lm` and `train-bpe` share."""

import argparse
import json
from pathlib import Path

from datamodules.corpora.auxiliary import Unlabelled, read_unlabelled
from datamodules.errors import InputError
from datamodules.examples import Gold
from datamodules.io.downloads import CorpusStore
from datamodules.io.storage import atomic_path
from datamodules.splits import Splits
from datamodules.text.folding import check_language
from datamodules.text.words import split_words
from zoo.commands.data_flags import add_column_flags
from zoo.embeddings.flair_extra import ORIGIN_FILE
from zoo.models.core.settings import require_share
from zoo.runs.output_checks import check_folder, check_output


def corpus_parser(command: str, description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(f"toxic-zoo {command}", description=description)
    parser.add_argument(
        "corpora",
        nargs="+",
        help="text files, tables, or civil_comments, toxic_spans_raters, jigsaw_sentences, sample",
    )
    parser.add_argument("--output", type=Path, required=True, help="the folder to write")
    parser.add_argument(
        "--min_toxicity", type=float, default=0.5, help="for tables with such a column"
    )
    parser.add_argument("--max_texts", type=positive, help="sample this many")
    parser.add_argument("--seed", type=int, default=0)
    held_out = parser.add_argument_group("the task whose validation and test posts are kept out")
    for name in ("dataset", "root", "train", "val", "test", "language"):
        held_out.add_argument(f"--data.{name}", dest=name, help="as for fit")
    held_out.add_argument("--data.test_fraction", dest="test_fraction", type=float, help="likewise")
    add_column_flags(parser)
    return parser


def positive(value: str) -> int:
    if int(value) < 1:
        raise argparse.ArgumentTypeError("must be at least 1")
    return int(value)


def check_model_folder(options: argparse.Namespace, *file_names: str) -> None:
    """Refuse an --output that holds a model, or where one of these files would replace an input."""
    check_folder(options.output, "--output")
    if (options.output / ORIGIN_FILE).exists():
        raise InputError(f"{options.output} holds a trained model already; choose another --output")
    inputs = [*options.corpora, options.train, options.val, options.test, vars(options).get("tune")]
    for name in file_names:
        check_output(options.output / name, inputs)


def read_corpus(options: argparse.Namespace) -> tuple[Unlabelled, list[str]]:
    """The corpus without leaks, and each text as one line of words, as the models will read it."""
    if options.language is not None:
        check_language(options.language)
    if options.test_fraction is not None:
        require_share(test_fraction=options.test_fraction)
    data = Splits.from_settings(Gold.SPANS, CorpusStore(options.root), vars(options))
    corpus = read_unlabelled(
        data.store,
        options.corpora,
        data.leak_filter,
        min_toxicity=options.min_toxicity,
        limit=options.max_texts,
        seed=options.seed,
        encoding=options.encoding,
    )
    return corpus, [" ".join(word.text for word in split_words(text)) for text in corpus.texts]


def write_origin(folder: Path, corpus: Unlabelled, **facts: object) -> None:
    """Written last, so it also marks the folder as complete. Run records quote it."""
    with atomic_path(folder / ORIGIN_FILE) as scratch:
        scratch.write_text(
            json.dumps({"format": 1, **corpus.describe(), **facts}, indent=2), "utf-8"
        )

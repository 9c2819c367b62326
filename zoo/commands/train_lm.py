"""Train a character language model with Flair's trainer, or tune an existing one.

Repeat the command to resume it at the epoch where it stopped.
"""

import argparse
import math
import random
import shutil
import zipfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from datamodules.errors import InputError
from datamodules.io.storage import fingerprint
from zoo.commands.corpus_flags import (
    check_model_folder,
    corpus_parser,
    positive,
    read_corpus,
    write_origin,
)
from zoo.embeddings.flair_extra import import_extra
from zoo.embeddings.language_model import MODEL_FILE, load_flair_embeddings
from zoo.models.core.settings import require_share

_ALPHABET_SIZE = 200
_HELD_OUT_SHARE = 0.01
_SETTINGS = ("tune", "sequence_length", "batch_size", "learning_rate", "dropout", "epochs", "seed")


def main(args: Sequence[str]) -> None:
    parser = corpus_parser("train-lm", __doc__)
    start = parser.add_mutually_exclusive_group(required=True)
    start.add_argument("--tune", help="a Flair name such as news-forward, a model file or a folder")
    start.add_argument("--direction", choices=["forward", "backward"], help="train from scratch")
    parser.add_argument("--hidden_size", type=positive, help="from scratch; 256 by default")
    parser.add_argument("--dropout", type=float, default=0.1, help="by default %(default)s")
    parser.add_argument("--sequence_length", type=positive, default=250)
    parser.add_argument("--batch_size", type=positive, default=500)
    parser.add_argument("--learning_rate", type=float, default=20)
    parser.add_argument("--epochs", type=positive, default=5)
    options = parser.parse_args(args[1:])
    if options.tune and options.hidden_size:
        raise InputError("--hidden_size cannot change a model given with --tune")
    require_share(dropout=options.dropout)
    check_model_folder(options, MODEL_FILE)

    import_extra("flair").set_seed(options.seed)
    corpus, lines = read_corpus(options)
    model = _starting_model(options, lines)
    model.dropout = model.drop.p = options.dropout
    facts = {name: getattr(options, name) for name in _SETTINGS}
    job = fingerprint(corpus.describe(), facts, model.is_forward_lm, model.hidden_size)
    scratch = options.output / f".unfinished-{job[:12]}"
    perplexity = _train(model, lines, scratch, options)
    (scratch / MODEL_FILE).replace(options.output / MODEL_FILE)
    write_origin(
        options.output, corpus, **facts, hidden_size=model.hidden_size, perplexity=perplexity
    )
    shutil.rmtree(scratch)
    print(f"Perplexity {perplexity} per character on held-out lines. Saved to {options.output}")


def _starting_model(options: argparse.Namespace, lines: Sequence[str]) -> Any:
    if options.tune:
        model = load_flair_embeddings(options.tune, with_decoder=True).lm
        if model.decoder is None:
            raise InputError(f"{options.tune} was saved without its decoder, so it cannot be tuned")
        model.to(import_extra("flair").device)  # Flair's version returns nothing
        return model
    alphabet = import_extra("flair.data").Dictionary()
    counts = Counter(character for line in lines for character in f"{line}\n")
    for character, _ in counts.most_common(_ALPHABET_SIZE):
        alphabet.add_item(character)
    forward, width = options.direction == "forward", options.hidden_size or 256
    return import_extra("flair.models").LanguageModel(alphabet, forward, width, nlayers=1)


def _train(model: Any, lines: list[str], folder: Path, options: argparse.Namespace) -> float:
    """Leave the best epoch's model in the folder, and return its perplexity."""
    random.Random(options.seed).shuffle(lines)
    held = max(1, round(_HELD_OUT_SHARE * len(lines)))
    parts = {
        "valid.txt": lines[:held],
        "test.txt": lines[held : 2 * held],
        "train/text": lines[2 * held :],
    }
    if any(sum(map(len, part)) < 2 * options.batch_size for part in parts.values()):
        raise InputError("the corpus is too small for this --batch_size; lower it, or add text")
    (folder / "train").mkdir(parents=True, exist_ok=True)
    (folder / "loss.txt").unlink(missing_ok=True)
    for name, part in parts.items():
        (folder / name).write_text(model.document_delimiter.join(part), "utf-8")

    flair = import_extra("flair.trainers.language_model_trainer")
    texts = flair.TextCorpus(
        folder, model.dictionary, model.is_forward_lm, document_delimiter=model.document_delimiter
    )
    trainer = flair.LanguageModelTrainer(model, texts)
    # A checkpoint that a kill has cut short is no zip file.
    if saved := list(filter(zipfile.is_zipfile, folder.glob("epoch_*.pt"))):
        trainer = trainer.load_checkpoint(max(saved, key=_epoch), texts)
    trainer.train(
        folder,
        options.sequence_length,
        options.learning_rate,
        options.batch_size,
        max_epochs=options.epochs,
        num_workers=0,
    )
    # Flair's trainer swallows an interrupt, and writes a line for each epoch that it finished.
    if (folder / "loss.txt").read_text().count("end of split") < options.epochs - trainer.epoch:
        raise KeyboardInterrupt
    if not (folder / MODEL_FILE).exists():
        shutil.rmtree(folder)
        raise InputError("training diverged; lower --learning_rate")
    best = type(model).load_language_model(folder / MODEL_FILE)
    trainer.model = best
    return round(
        math.exp(
            trainer.evaluate(
                texts.test[:, None].to(best.encoder.weight.device), 1, options.sequence_length
            )
        ),
        2,
    )


def _epoch(checkpoint: Path) -> int:
    return int(checkpoint.stem.removeprefix("epoch_"))

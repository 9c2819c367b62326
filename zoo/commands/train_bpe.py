"""Train byte pairs and their vectors, in the file formats of BPEmb."""

import io
import re
from collections.abc import Sequence

import numpy as np

from datamodules.io.storage import atomic_path
from zoo.commands.corpus_flags import (
    check_model_folder,
    corpus_parser,
    positive,
    read_corpus,
    write_origin,
)
from zoo.embeddings.flair_extra import import_extra, loading

_MODEL_FILE, _VECTORS_FILE = "pairs.model", "pairs.w2v.bin"


def main(args: Sequence[str]) -> None:
    parser = corpus_parser("train-bpe", __doc__)
    parser.add_argument("--pieces", type=positive, default=10_000, help="at most this many")
    parser.add_argument("--width", type=positive, default=50, help="of each vector")
    parser.add_argument("--epochs", type=positive, default=5)
    options = parser.parse_args(args[1:])
    check_model_folder(options, _MODEL_FILE, _VECTORS_FILE)
    sentencepiece, gensim = import_extra("sentencepiece"), import_extra("gensim.models")

    corpus, lines = read_corpus(options)
    lines = [re.sub(r"\d", "0", line.lower()) for line in lines]
    model = io.BytesIO()
    with loading("byte pairs from this corpus", "Raise --pieces, or add text"):
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(lines),
            model_writer=model,
            model_type="bpe",
            vocab_size=options.pieces,
            hard_vocab_limit=False,
            max_sentence_length=1 << 30,
            minloglevel=2,
        )
    splitter = sentencepiece.SentencePieceProcessor(model_proto=model.getvalue())
    pieces = [splitter.id_to_piece(n) for n in range(splitter.vocab_size())]
    step = gensim.word2vec.MAX_WORDS_IN_BATCH  # gensim ignores the rest of a longer text
    texts = [
        [pieces[n] for n in ids[i : i + step]]
        for ids in splitter.encode(lines)
        for i in range(0, len(ids), step)
    ]
    # One worker, because more would make the result depend on their timing.
    learned = gensim.Word2Vec(
        texts,
        vector_size=options.width,
        min_count=1,
        epochs=options.epochs,
        seed=options.seed,
        workers=1,
    ).wv
    # Rows must stand in the order of the pieces' ids.
    table = gensim.KeyedVectors(options.width)
    table.add_vectors(
        pieces, [learned[p] if p in learned else np.zeros(options.width) for p in pieces]
    )

    with atomic_path(options.output / _MODEL_FILE) as scratch:
        scratch.write_bytes(model.getvalue())
    with atomic_path(options.output / _VECTORS_FILE) as scratch:
        table.save_word2vec_format(str(scratch), binary=True)
    write_origin(
        options.output,
        corpus,
        pieces=len(pieces),
        width=options.width,
        epochs=options.epochs,
        seed=options.seed,
    )
    print(f"{len(pieces)} byte pairs. Saved to {options.output}")

"""FlairCRF against Flair's SequenceTagger and ModelTrainer, on the cpu recipe's stack."""

import logging
import string
from collections.abc import Iterator, Sequence
from contextlib import redirect_stdout
from pathlib import Path
from typing import Any

import flair
import gensim
import numpy as np
import torch

import zoo
from benchmarks.speed.epochs import Fit, sample_posts
from benchmarks.speed.timing import DATASET, Plan, Row, now, posts_of
from datamodules.examples import Example
from datamodules.text.words import split_words, tag_words
from zoo.commands import train_bpe

_BACKBONE, _BATCH_SIZE = "FacebookAI/roberta-base", 32


def epochs(plan: Plan) -> Iterator[Row]:
    logging.getLogger("flair").disabled = True
    train = posts_of(DATASET, "train")
    posts = sample_posts(train, split_words, _BATCH_SIZE, plan.scaled(10))
    fit, scale = Fit(posts, _BATCH_SIZE, plan.scratch), len(train) / len(posts)
    fit.run(model := zoo.FlairCRF(backbone=_BACKBONE, **_untrained_parts(posts, plan.scratch)))
    first, second = (x * scale for x in _flair_epochs(model, posts, plan.scratch))
    once = "and {:,.0f} s once, for the frozen features".format
    yield (peer := Row("Flair's trainer", len(train), second, notes=once(first - second)))
    yield Row("FlairCRF", len(train), fit.seconds * scale, peer, once(fit.encoding * scale))


def _untrained_parts(posts: Sequence[Example], scratch: Path) -> dict[str, Any]:
    """Files of the recipe's sizes, which both sides read. Their values do not affect speed."""
    alphabet = flair.data.Dictionary()
    for character in string.printable:
        alphabet.add_item(character)
    models, table = [f"{scratch}/forward.pt", f"{scratch}/backward.pt"], f"{scratch}/words.gensim"
    for path, forward in zip(models, (True, False), strict=True):
        flair.models.LanguageModel(alphabet, forward, 128, nlayers=1).save(path)
    words = sorted({word.text.lower() for post in posts for word in split_words(post.text)})
    vectors = gensim.models.KeyedVectors(384)
    vectors.add_vectors(words, np.random.default_rng(0).normal(0, 0.5, (len(words), 384)))
    vectors.save(table)
    with redirect_stdout(None):
        train_bpe.main(
            ["", "sample", "--data.dataset=sample", f"--output={scratch}", "--pieces=999"]
        )
    return {"language_models": models, "vectors": table, "byte_pairs": str(scratch)}


def _flair_epochs(ours: zoo.FlairCRF, posts: Sequence[Example], scratch: Path) -> list[float]:
    """The first epoch computes the embeddings, and the second finds them stored."""
    s, kinds = ours.settings, flair.embeddings
    encoder = kinds.TransformerWordEmbeddings(
        _BACKBONE, layers="1,6,12", layer_mean=False, subtoken_pooling="mean", fine_tune=False
    )
    pieces, vectors = scratch / "pairs.model", scratch / "pairs.w2v.bin"
    pairs = kinds.BytePairEmbeddings(model_file_path=pieces, embedding_file_path=vectors, dim=None)
    characters = map(kinds.FlairEmbeddings, s.language_models)
    stack = kinds.StackedEmbeddings([encoder, *characters, kinds.WordEmbeddings(s.vectors), pairs])
    assert stack.embedding_length == sum(part.width for part in ours.embeddings.values())
    corpus = flair.data.Corpus(list(map(_sentence, posts)), sample_missing_splits=False)
    tagger = flair.models.SequenceTagger(
        stack,
        corpus.make_label_dictionary("toxic"),
        "toxic",
        hidden_size=s.hidden_size,
        rnn_layers=2,
        dropout=s.dropout,
        word_dropout=s.word_dropout,
        locked_dropout=s.locked_dropout,
    )
    trainer, times = flair.trainers.ModelTrainer(tagger, corpus), list[float]()
    trainer.register_hook(
        lambda **_: times.append(now()), "before_training_epoch", "after_training_epoch"
    )
    trainer.train(
        scratch / "flair",
        optimizer=torch.optim.AdamW,
        learning_rate=s.learning_rate,
        mini_batch_size=_BATCH_SIZE,
        max_epochs=2,
        embeddings_storage_mode="cpu",
        save_final_model=False,
    )
    return [times[1] - times[0], times[3] - times[2]]


def _sentence(post: Example) -> Any:
    words = split_words(post.text)
    sentence = flair.data.Sentence([word.text for word in words])
    for token, tag in zip(sentence, tag_words(words, post.offsets or set()), strict=True):
        token.set_label("toxic", tag.name)
    return sentence

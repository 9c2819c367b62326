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
from flair.trainers.plugins import TrainerPlugin

import zoo
from benchmarks.timing import now
from benchmarks.training.sampling import Epoch, Pair, our_epoch, sample_posts
from datamodules.examples import Example
from datamodules.text.words import split_words, tag_words
from zoo.commands import train_bpe
from zoo.decoding.decoders import spans_from_tags

_BACKBONE = "FacebookAI/roberta-base"
_BATCH_SIZE = 32


def compare(train: Sequence[Example], effort: int, scratch: Path) -> Iterator[Pair]:
    logging.getLogger("flair").disabled = True
    posts = sample_posts(train, _BATCH_SIZE, 10 * effort)
    model = zoo.FlairCRF(backbone=_BACKBONE, **_untrained_parts(posts, scratch))
    ours = our_epoch(model, posts, len(train), _BATCH_SIZE, scratch)
    first, second = (x * len(train) / len(posts) for x in _flair_epochs(model, posts, scratch))
    yield Pair("FlairCRF", ours, "Flair, storing its embeddings", Epoch(second, first - second))


def _untrained_parts(posts: Sequence[Example], scratch: Path) -> dict[str, Any]:
    """Files of the recipe's sizes, which both sides read. Their values do not affect speed."""
    alphabet = flair.data.Dictionary()
    for character in string.printable:
        alphabet.add_item(character)
    for name, forward in (("forward.pt", True), ("backward.pt", False)):
        flair.models.LanguageModel(alphabet, forward, 128, nlayers=1).save(scratch / name)
    words = sorted({word.text.lower() for post in posts for word in split_words(post.text)})
    vectors = gensim.models.KeyedVectors(384)
    vectors.add_vectors(words, np.random.default_rng(0).normal(0, 0.5, (len(words), 384)))
    vectors.save(str(scratch / "words.gensim"))
    with redirect_stdout(None):
        train_bpe.main(
            ["", "sample", "--data.dataset=sample", f"--output={scratch}", "--pieces=999"]
        )
    return {
        "language_models": [str(scratch / "forward.pt"), str(scratch / "backward.pt")],
        "vectors": str(scratch / "words.gensim"),
        "byte_pairs": str(scratch),
    }


def _flair_epochs(ours: zoo.FlairCRF, posts: Sequence[Example], scratch: Path) -> list[float]:
    """The first epoch computes the embeddings, and the second finds them stored."""
    s, kinds = ours.settings, flair.embeddings
    stack = kinds.StackedEmbeddings(
        [
            kinds.TransformerWordEmbeddings(
                _BACKBONE,
                layers="1,6,12",
                layer_mean=False,
                subtoken_pooling="mean",
                fine_tune=False,
            ),
            *map(kinds.FlairEmbeddings, s.language_models),
            kinds.WordEmbeddings(s.vectors),
            kinds.BytePairEmbeddings(
                model_file_path=scratch / "pairs.model",
                embedding_file_path=scratch / "pairs.w2v.bin",
                dim=None,
            ),
        ]
    )
    assert stack.embedding_length == sum(part.width for part in ours.embeddings.values())
    corpus = flair.data.Corpus(list(map(_sentence, posts)), sample_missing_splits=False)
    tagger = flair.models.SequenceTagger(
        stack,
        corpus.make_label_dictionary("toxic"),
        "toxic",
        hidden_size=s.hidden_size,
        tag_format="BIO",
        rnn_layers=2,
        dropout=s.dropout,
        word_dropout=s.word_dropout,
        locked_dropout=s.locked_dropout,
    )
    timer = _EpochTimes()
    flair.trainers.ModelTrainer(tagger, corpus).train(
        scratch / "flair",
        optimizer=torch.optim.AdamW,
        learning_rate=s.learning_rate,
        mini_batch_size=_BATCH_SIZE,
        max_epochs=2,
        embeddings_storage_mode="cpu",
        save_final_model=False,
        plugins=[timer],
    )
    return timer.seconds


def _sentence(post: Example) -> Any:
    words = split_words(post.text)
    sentence = flair.data.Sentence([word.text for word in words])
    places = [(place, place + 1) for place in range(len(words))]
    for start, end in spans_from_tags(places, tag_words(words, post.offsets or set())):
        sentence[start:end].set_label("toxic", "toxic")
    return sentence


class _EpochTimes(TrainerPlugin):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.seconds: list[float] = []

    @TrainerPlugin.hook  # type: ignore[untyped-decorator]
    def before_training_epoch(self, **_: Any) -> None:
        self._started = now()

    @TrainerPlugin.hook  # type: ignore[untyped-decorator]
    def after_training_epoch(self, **_: Any) -> None:
        self.seconds.append(now() - self._started)

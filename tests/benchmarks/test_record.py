import numpy as np
import pytest
import torch

from benchmarks.record.expected_f1 import likeliest_spans
from benchmarks.record.variants import (
    AdversarialClassifier,
    AdversarialTagger,
    Classifier,
    Tagger,
    WithAnySpanHead,
)
from benchmarks.timing import EpochTimer, timed_trainer
from datamodules import ToxicDataModule
from datamodules.examples import Example
from datamodules.scored import ScoredPost
from tests.tiny import BERT


@pytest.mark.parametrize(
    ("scores", "caution", "spans"),
    [
        ([0.01, 0.9, 0.9], 1, [(4, 13)]),
        ([0.01, 0.01, 0.4], 1, []),
        ([0.01, 0.01, 0.4], 0.5, [(9, 13)]),
        ([], 1, []),
    ],
)
def test_the_spans_with_the_highest_expected_f1_are_chosen(scores, caution, spans):
    words = [(0, 3), (4, 8), (9, 13)][: len(scores)]
    post = ScoredPost(Example("1", "you dumb fool"), words, np.array(scores, np.float32))
    assert likeliest_spans(post, caution=caution) == spans


def first_loss(model_class, **settings):
    torch.manual_seed(0)
    model = model_class(BERT, dropout=0, encoder_dropout=False, **settings)
    model.posts = 4
    trainer = timed_trainer(EpochTimer(), max_epochs=1)
    trainer.fit(model, ToxicDataModule("sample", batch_size=4))
    assert trainer.global_step == 1
    return trainer.callback_metrics["train_loss"]


def test_each_variant_adds_its_term_to_the_loss(hub):
    plain = first_loss(Tagger)
    assert first_loss(WithAnySpanHead) > plain
    assert first_loss(AdversarialTagger) > 2 * plain


def test_adversarial_training_also_moves_a_frozen_table(hub):
    plain = first_loss(Classifier, adapter_rank=2)
    assert first_loss(AdversarialClassifier, adapter_rank=2) > 2 * plain

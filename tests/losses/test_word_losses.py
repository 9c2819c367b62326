from math import log

import pytest
import torch
from torch.nn import functional

from losses.opinion import gate_regulariser, neutrality_loss
from losses.tagging import balanced_weights, confident, smooth_labels, word_cross_entropy

MASK = torch.tensor([[True, True, True], [True, False, False]])


def test_smoothed_loss_is_torchs_summed_over_words_and_averaged_over_posts():
    logits, labels = torch.randn(2, 3, 2), torch.tensor([[1, 0, 1], [0, 1, 1]])
    total = functional.cross_entropy(
        logits[MASK], labels[MASK], label_smoothing=0.15, reduction="sum"
    )
    torch.testing.assert_close(
        word_cross_entropy(logits, smooth_labels(labels, 2, 0.15), MASK), total / 2
    )


def test_an_unsure_word_gives_no_gradient():
    logits = torch.zeros(1, 3, 2, requires_grad=True)
    soft = torch.tensor([[[0.9, 0.1], [0.4, 0.6], [0.25, 0.75]]])
    word_cross_entropy(logits, soft, confident(soft, 0.7)).backward()
    assert logits.grad[0, :, 1].tolist() == pytest.approx([0.4, 0, -0.25])


def test_balanced_weights():
    toxic = torch.tensor([[1, 1, 1, 1, 0], [0, 1, 0, 0, 0], [0, 0, 0, 0, 0]]).bool()
    assert balanced_weights(toxic).tolist() == [[0.5, 0.5, 0.5, 0.5, 1], [1] * 5, [1] * 5]


def test_the_regulariser_counts_what_the_gates_remove():
    gates = torch.tensor([[1, 0.5, 0], [0.75, 0.1, 0.1]])
    assert gate_regulariser(gates, MASK).item() == (1.5 + 0.25) / 2


def test_closing_the_gate_on_the_opinion_word_makes_a_post_neutral():
    def sentiment(vectors, mask):
        negativity = vectors.sum((1, 2))
        return torch.stack([negativity, torch.zeros_like(negativity)], dim=1)

    vectors, gates = torch.tensor([[[0.0], [log(3)]]]), torch.ones(1, 2, requires_grad=True)
    loss = neutrality_loss(gates, vectors, None, sentiment, neutral=1)
    loss.backward()
    assert loss.item() == pytest.approx(log(4))
    assert gates.grad[0].tolist() == pytest.approx([0, 0.75 * log(3)])

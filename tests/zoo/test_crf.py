from itertools import pairwise, product

import pytest
import torch

from zoo.layers.crf import CRF

LENGTHS = [2, 5, 1, 4, 5, 3]  # not sorted


@pytest.fixture(params=range(3))
def case(request):
    torch.manual_seed(request.param)
    crf = CRF()
    for weight in crf.parameters():
        torch.nn.init.normal_(weight)
    return crf, 2 * torch.randn(6, 5, 3), torch.arange(5) < torch.tensor(LENGTHS)[:, None]


def enumerate_paths(crf, emissions):
    """Every legal path, and its probability."""
    paths = [p for p in product(range(3), repeat=len(emissions)) if (0, 2) not in pairwise((0, *p))]
    scores = [
        crf.start[path[0]]
        + sum(emissions[n, tag] for n, tag in enumerate(path))
        + sum(crf.transitions[step] for step in pairwise(path))
        + crf.end[path[-1]]
        for path in paths
    ]
    return torch.tensor(paths), torch.stack(scores).softmax(0)


def test_against_brute_force(case):
    crf, emissions, mask = case
    best, marginals = crf.viterbi(emissions, mask), crf.marginals(emissions, mask)
    gold, expected_losses = torch.zeros(6, 5, dtype=torch.long), []
    for post, length in enumerate(LENGTHS):
        paths, chances = enumerate_paths(crf, emissions[post, :length])
        assert best[post].tolist() == paths[chances.argmax()].tolist() + [0] * (5 - length)
        expected = (chances[:, None, None] * torch.nn.functional.one_hot(paths, 3)).sum(0)
        torch.testing.assert_close(marginals[post, :length], expected)
        chosen = len(paths) * 2 // 3
        gold[post, :length] = paths[chosen]
        expected_losses.append(-chances[chosen].log())
    torch.testing.assert_close(
        crf.negative_log_likelihood(emissions, gold, mask), torch.stack(expected_losses)
    )


def test_inside_never_opens_a_span():
    emissions = torch.tensor([[[0.0, 0, 50], [99, 0, 0], [0, 1, 50]]])
    mask = torch.ones(1, 3, dtype=torch.bool)
    assert CRF().viterbi(emissions, mask)[0, 1:].tolist() == [0, 1]
    assert CRF().marginals(emissions, mask)[0, 0, 2] == 0


def test_it_starts_from_smoothed_bigram_frequencies():
    crf = CRF()
    crf.start_from([[0, 1, 2, 2, 2], [1, 2, 0]])
    expected = torch.tensor([[2, 3, 1], [1, 1, 3], [2, 1, 3]]) / torch.tensor([[6], [5], [6]])
    torch.testing.assert_close(crf.transitions.exp(), expected)

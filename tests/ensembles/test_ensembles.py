import numpy as np
import pytest
from scipy.special import expit, logit

import ensembles
from datamodules import InputError

MEMBERS = [{"a": [1, 2, 3, 3], "b": []}, {"b": [7], "a": [2, 3, 4]}, {"a": [3, 5], "b": [7]}]


def test_offsets():
    assert ensembles.intersection(MEMBERS) == {"a": {3}, "b": set()}
    assert ensembles.union(MEMBERS) == {"a": {1, 2, 3, 4, 5}, "b": {7}}
    assert ensembles.vote(MEMBERS) == ensembles.vote(MEMBERS, 2) == {"a": {2, 3}, "b": {7}}


@pytest.mark.parametrize(
    ("members", "k", "cause"),
    [
        (MEMBERS, 0, "k must"),
        (MEMBERS, 4, "k must"),
        ([], 1, "one member"),
        ([*MEMBERS, {"a": []}], 1, "member 4.*missing"),
    ],
)
def test_bad_ensembles(members, k, cause):
    with pytest.raises(InputError, match=cause):
        ensembles.vote(members, k)


def test_calibration_undoes_over_and_under_confidence_before_the_mean():
    generator = np.random.default_rng(0)
    truth = generator.uniform(0.05, 0.95, 20_000)
    toxic = generator.random(20_000) < truth
    members = [expit(2 * logit(truth) + 1), expit(0.3 * logit(truth) - 2)]
    fits = [ensembles.Calibration.fit(scores, toxic) for scores in members]
    np.testing.assert_allclose(
        ensembles.mean([{"post": x} for x in members], fits)["post"], truth, atol=0.02
    )


def test_the_mean_needs_the_same_words():
    with pytest.raises(InputError, match="numbers of words"):
        ensembles.mean([{"a": [0.5]}, {"a": [0.5, 0.5]}], [ensembles.Calibration()] * 2)

"""The scale of a moderation model, and how it is calibrated."""

import numpy as np
import pytest

from datamodules.errors import InputError
from results.scale import calibrate
from zoo.features.scale import Scale

STEEP = [[0, 0], [0.2, 0.8], [1, 1]]
FLAT = [[0, 0], [0.8, 0.4], [1, 1]]


def test_words_follow_toxicity_and_only_talk_of_sex_may_exceed_it():
    scale = Scale({"toxicity": FLAT, "threat": STEEP, "sexually_explicit": STEEP})
    raw = {"scores": np.array([[0.4, 0.8]]), "labels": np.array([[0.8, 0.2, 0.2, 0.3]])}
    scaled = scale.apply(raw, ["toxicity", "threat", "sexually_explicit", "spam"])
    np.testing.assert_allclose(scaled["scores"], [[0.2, 0.4]])
    np.testing.assert_allclose(scaled["labels"], [[0.4, 0.4, 0.8, 0.3]])


@pytest.mark.parametrize(
    "points", [[[0, 0], [0.5, 1], [1, 1]], [[0, 0.1], [1, 1]], [[0, 0], [0.9, 1]]]
)
def test_a_scale_that_would_lose_the_order_or_the_range_is_refused(points):
    with pytest.raises(InputError, match="scale of threat"):
        Scale({"threat": points})


@pytest.mark.parametrize("positives", [20_000, 500])
def test_calibration_is_for_an_even_split_however_rare_the_attribute(positives):
    chance = np.random.default_rng(0)
    # Densities of 2x and 2 - 2x, so at x the share x of an even split is positive.
    truth = np.concatenate([chance.beta(2, 1, positives), chance.beta(1, 2, 20_000)])
    scale = Scale({"threat": calibrate(truth**3, np.arange(len(truth)) < positives)})
    wanted = np.array([0.2, 0.5, 0.8])
    np.testing.assert_allclose(scale.of("threat", wanted**3), wanted, atol=0.05)


def test_posts_that_are_told_apart_perfectly_still_keep_their_order():
    scores = np.linspace(0.01, 0.99, 100)
    assert (np.diff(Scale({"x": calibrate(scores, scores > 0.5)}).of("x", scores)) > 0).all()

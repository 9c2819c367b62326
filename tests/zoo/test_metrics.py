import random

import pytest
from sklearn.metrics import precision_recall_fscore_support

from zoo.metrics import CharacterF1, character_f1, score_spans


@pytest.mark.parametrize(
    ("predicted", "gold", "f1"),
    [([], [], 1), ([1], [], 0), ([], [1], 0), ([1, 1, 2], [2, 1], 1), ([0, 1, 999], [0], 0.5)],
)
def test_one_post(predicted, gold, f1):
    assert character_f1(predicted, gold) == f1


def test_the_mean_over_posts_matches_scikit_learn():
    generator = random.Random(0)
    predicted, gold = (
        [generator.sample(range(20), generator.randint(1, 9)) for _ in range(50)] for _ in "ab"
    )
    as_rows = ([[n in post for n in range(20)] for post in side] for side in (gold, predicted))
    precision, recall, f1, _ = precision_recall_fscore_support(*as_rows, average="samples")
    assert score_spans(predicted, gold) == pytest.approx((f1, precision, recall, 50))

    metric = CharacterF1()
    metric.update(predicted[:7], gold[:7])
    metric.update(predicted[7:], gold[7:])
    assert metric.compute().item() == pytest.approx(f1)

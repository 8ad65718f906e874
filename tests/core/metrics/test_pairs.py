import numpy as np
import pytest
from sklearn.metrics import brier_score_loss, roc_auc_score

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.pairs import Pairs, brier_of_two


def test_many_pairs_come_to_the_auc_with_ties_counting_half():
    random = np.random.default_rng(1)
    p = random.integers(1, 5, 300) / 5
    y = random.random(300) < p
    many, few = (Pairs.drawn(Estimates.stated(p, y), count, 7) for count in (100_000, 5))
    assert many.share == pytest.approx(roc_auc_score(y, p), abs=0.005)
    assert list(few.ones) == list(many.ones[:5])


def test_one_label_gives_no_pairs():
    assert Pairs.drawn(Estimates.stated([0.2, 0.6], [True, True]), 5, 7).share is None


@pytest.mark.parametrize("p", [0, 0.3, 0.9])
def test_the_brier_score_of_two(p):
    assert brier_of_two(p) == pytest.approx(brier_score_loss([0, 1], [p, p]))


def test_the_share_so_far_counts_a_tie_as_a_half():
    pairs = Pairs(np.array([0.9, 0.2, 0.5, 0.7]), np.array([0.1, 0.6, 0.5, 0.3]))
    assert pairs.shares_so_far.tolist() == [1, 0.5, 0.5, 0.625]

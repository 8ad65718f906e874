import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import logit
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.population_shift import Correction, corrected
from chancelab_core.metrics.recalibration import Isotonic, Platt, Pool, mapped
from chancelab_core.support.errors import InputError

CHANCES = st.one_of(
    st.sampled_from([0, 0.2, 0.5, 1]), st.floats(1e-6, 1).map(lambda p: round(p, 6))
)
CASES = st.lists(st.tuples(CHANCES, st.booleans()), min_size=1, max_size=40)


def bold(count):
    random = np.random.default_rng(count)
    z = random.normal(size=count)
    return Estimates.of_logits(3 * z + 1, random.logistic(size=count) < z)


def logistic_fit(z, y):
    peer = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12).fit(z[:, None], y)
    return pytest.approx((peer.coef_[0, 0], peer.intercept_[0]), abs=1e-6)


@pytest.mark.parametrize("count", [30, 5_000])
def test_platt_scaling_is_a_logistic_fit_to_the_logit_and_keeps_the_ranking(count):
    before = bold(count)
    line = Platt.fitted(before)
    assert (line.slope, line.intercept) == logistic_fit(before.z, before.y)
    assert roc_auc_score(before.y, line.applied(before).p) == roc_auc_score(before.y, before.p)


def test_a_stated_certainty_is_taken_as_a_millionth_from_it():
    p, y = np.array([0, 0, 0.3, 0.3, 0.6, 1, 1]), [0, 0, 1, 0, 1, 0, 1]
    line = Platt.fitted(Estimates.stated(p, y))
    assert (line.slope, line.intercept) == logistic_fit(logit(p.clip(1e-6, 1 - 1e-6)), y)


def test_labels_that_do_not_overlap_get_four_imagined_cases():
    line = Platt.fitted(Estimates.of_logits(np.array([-2.0, -1, 1, 3]), np.arange(4) > 1))
    z, y = np.array([-2.0, -1, 1, 3, -2, -2, 3, 3]), [0, 0, 1, 1, 0, 1, 0, 1]
    assert line.softened and (line.slope, line.intercept) == logistic_fit(z, y)


def test_equal_estimates_are_all_given_the_base_rate():
    line = Platt.fitted(Estimates.stated([0.8] * 4, [1, 0, 0, 0]))
    assert line.slope == 0 and mapped(line, [0.1, 0.8]) == pytest.approx([0.25, 0.25])


@given(CASES)
def test_platt_scaling_expects_as_many_positives_as_there_were(cases):
    before = Estimates.stated(*zip(*cases, strict=True))
    line = Platt.fitted(before)
    imagined = 2 * mapped(line, [before.p.min(), before.p.max()]).sum() - 2
    expected = line.applied(before).p.sum() + line.softened * imagined
    assert expected == pytest.approx(before.positives, abs=1e-4)


@given(CASES)
def test_isotonic_repair_is_scikit_learns_with_ties_and_between_pools(cases):
    before, across = Estimates.stated(*zip(*cases, strict=True)), np.linspace(0, 1, 41)
    least = 1 / (len(before) + 2)
    peer = IsotonicRegression(y_min=least, y_max=1 - least, out_of_bounds="clip")
    peer.fit(before.p, before.y.astype(float))
    assert mapped(Isotonic.fitted(before), across) == pytest.approx(peer.predict(across))


@pytest.mark.parametrize(
    "pools",
    [
        [],
        [(0.1, 0.2, 0, 0)],
        [(0.1, 0.2, 2, 3)],
        [(0.3, 0.2, 2, 1)],
        [(0.3, 1.2, 2, 1)],
        [(0.1, 0.2, 2, 2), (0.3, 0.4, 2, 1)],
    ],
)
def test_pools_that_make_no_rising_curve_are_refused(pools):
    with pytest.raises(InputError, match="rising curve"):
        Isotonic(tuple(Pool(*one) for one in pools))


def test_a_base_rate_from_a_half_to_a_tenth_turns_four_fifths_into_four_thirteenths():
    change = Correction(0.5, 0.1)
    stated = corrected(Estimates.stated([0, 0.8, 1], [0, 1, 1]), change)
    assert stated.p.tolist() == [0, pytest.approx(4 / 13), 1]
    assert corrected(Estimates.of_logits(np.log([4]), [True]), change).p == pytest.approx([4 / 13])

from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn import metrics

from chancelab_core.data.scenarios import scenario
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import calibration, decision, population_shift
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Stretch, Sweep
from strategies import probability, scored_cases


def test_equality_counts_as_positive():
    at, above = (Experiment.start().set(Settings.threshold.to(t)) for t in (0.5, 0.55))
    assert (results.confusion(at).acted, results.confusion(above).acted) == (64, 0)
    assert results.validation(above).p.tolist() == [0.5] * 64


def test_a_huge_logit_does_not_reach_a_threshold_of_one():
    estimates = Estimates.of_logits(np.array([500.0, -900.0]), np.array([True, False]))
    assert [decision.confusion(estimates, t).acted for t in (0, 1)] == [2, 0]


def test_precision_and_recall_can_be_undefined():
    matrix = decision.confusion(Estimates.stated([0.1, 0.2], [0, 0]), 0.5)
    assert matrix == Confusion(tp=0, fp=0, fn=0, tn=2)
    assert (matrix.precision, matrix.recall) == (None, None)
    assert decision.confusion(Estimates.stated([], []), 0.5) == Confusion(0, 0, 0, 0)


def test_precision_and_recall_follow_from_the_matrix():
    matrix = Confusion(tp=347, fp=708, fn=21_767, tn=0)
    assert (matrix.precision, matrix.recall) == pytest.approx((0.3289, 0.0157), abs=5e-5)
    assert matrix.cost(Costs(1, 4)) == 708 + 4 * 21_767


def test_the_theoretical_threshold_is_the_cost_ratio():
    assert Costs(1, 4).break_even == 0.2
    assert Costs(0, 0).break_even is None


@given(scored_cases(), probability)
def test_the_matrix_agrees_with_scikit_learn(cases, threshold):
    p, y = map(np.array, cases)
    estimates = Estimates.stated(p, y)
    matrix = decision.confusion(estimates, threshold)
    wanted = metrics.confusion_matrix(y, p >= threshold, labels=[False, True])
    assert [[matrix.tn, matrix.fp], [matrix.fn, matrix.tp]] == wanted.tolist()
    for cell in decision.CELLS:
        assert len(decision.members(estimates, threshold, cell)) == getattr(matrix, cell)


@given(probability)
def test_a_threshold_move_changes_nothing_but_the_matrix(threshold):
    before = Experiment.start().trained(20)
    after = before.set(Settings.threshold.to(threshold))
    assert after.history is before.history
    assert after.data is before.data
    assert results.validation(after) is results.validation(before)
    assert results.bins(after) == results.bins(before)


@given(scored_cases(0))
def test_roc_and_auc_agree_with_scikit_learn(cases):
    p, y = cases
    sweep = Sweep.of(Estimates.stated(p, y))
    if len(set(y)) < 2:
        assert (sweep.roc, sweep.auc) == (None, None)
        return
    across, up, _ = metrics.roc_curve(y, p, drop_intermediate=False)
    assert sweep.roc[0][::-1] == pytest.approx(across)
    assert sweep.roc[1][::-1] == pytest.approx(up)
    assert sweep.auc == pytest.approx(metrics.roc_auc_score(y, p))


def test_equal_probabilities_make_one_roc_point():
    sweep = Sweep.of(Estimates.stated([0.4] * 4, [0, 1, 0, 1]))
    assert [side.tolist() for side in sweep.roc] == [[1, 0], [1, 0]]
    assert sweep.auc == 0.5


@given(scored_cases(), st.integers(0, 9), st.integers(0, 9), st.none() | st.integers(0, 40))
def test_the_cheapest_thresholds_are_those_that_trying_them_all_finds(cases, alarm, miss, capacity):
    p, y = map(np.array, cases)

    def cost(t):
        if capacity is None or (p >= t).sum() <= capacity:
            return Fraction(int(alarm * ((p >= t) & ~y).sum() + miss * ((p < t) & y).sum()), 10)
        return None

    tried = {t: cost(t) for t in (0, *p, *np.minimum(np.nextafter(p, 2), 1), 1)}
    lowest = min((c for c in tried.values() if c is not None), default=None)
    found = Sweep.of(Estimates.stated(p, y)).cheapest(Costs(alarm / 10, miss / 10), capacity)
    if lowest is None:
        assert found is None
        return
    assert found.cost == pytest.approx(float(lowest))
    assert cost(found.threshold) == lowest
    for t, total in tried.items():
        within = any((s.low is None or s.low < t) and t <= s.high for s in found.stretches)
        assert within == (total == lowest)


def test_a_suggested_threshold_is_as_short_as_can_be():
    assert Stretch(0.2871, 0.3104).threshold == 0.3
    assert Stretch(0.3, 0.304).threshold == 0.302


def test_ties_move_together_even_if_capacity_is_left_over():
    estimates = Estimates.stated([0.9, 0.7, 0.7, 0.7, 0.1], [1, 1, 1, 1, 0])
    sweep = Sweep.of(estimates)
    assert sweep.cheapest(Costs(1, 3), capacity=3).stretches == (Stretch(0.7, 0.9),)
    assert sweep.overflows_up_to(3) == 0.7
    assert sweep.extremes(Costs(1, 3)) == (1, 12)
    assert decision.confusion(estimates, 0.5).overflow(3) == 1


def fitted(name="standard"):
    return (
        Experiment.start(synthetic(scenario(name), training_rows=20_000))
        .set(Settings.rate.to(1))
        .trained(150)
    )


def gap(estimates):
    return estimates.p.mean() - estimates.y.mean()


def test_a_lower_base_rate_makes_the_old_estimates_too_high():
    experiment = fitted().set(Settings.base_rate.to(0.1))
    before, after = (
        results.unchanged_population(experiment),
        results.changed_population(experiment),
    )
    weights = np.where(before.y, 0.1 / before.y.mean(), 0.9 / (1 - before.y.mean()))
    wanted = metrics.confusion_matrix(before.y, before.p >= 0.5, sample_weight=weights) / 100
    found = population_shift.PerHundred.of(after, 0.5, Costs(1, 3))
    assert (found.positives, found.false_alarms, found.misses) == pytest.approx(
        (10, wanted[0, 1], wanted[1, 0]), abs=0.4
    )
    assert abs(gap(before)) < 0.02 < 0.15 < gap(after)


def test_shifted_inputs_change_the_workload_but_spoil_only_a_wrong_model():
    right, wrong = (
        results.changed_population(fitted(n).set(Settings.shift.to(2)))
        for n in ("standard", "curved")
    )
    assert decision.confusion(right, 0.5).acted > 0.8 * len(right)
    assert abs(gap(right)) < 0.02
    assert gap(wrong) < -0.1


def test_without_a_truth_a_shift_reweights_the_same_cases():
    estimates = Estimates.stated([0.2, 0.8], [0, 1])
    tilted = population_shift.tilted(estimates, np.array([0.0, 1.0]), np.log(3))
    assert [one.count for one in calibration.bins(tilted, 2)] == [2500, 7500]
    one_label = Estimates.stated([0.2, 0.8], [1, 1])
    assert population_shift.with_base_rate(one_label, 0.3) is one_label


@given(probability, probability)
def test_a_printed_range_holds_only_thresholds_that_are_in_it(one, other):
    low, high = sorted((one, other))
    first, last, _ = Stretch(low, high).rounded_inwards()
    assert low == high or low < first <= last <= high
    assert Stretch(0.3264, 0.3386).rounded_inwards() == (0.327, 0.338, 3)


def test_the_staircase_has_no_step_that_leaves_out_a_certain_case():
    sweep = Sweep.of(Estimates.stated([0.2, 1.0], [False, False]))
    edges, acted = sweep.staircase(sweep.acted)
    assert (edges.tolist(), acted.tolist()) == ([0, 0.2, 1], [2, 1])

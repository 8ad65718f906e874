import math

import mpmath
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn._loss.loss import HalfBinomialLoss
from sklearn.linear_model._linear_loss import LinearModelLoss
from sklearn.metrics import log_loss

from chancelab_core.experiment import surface
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import in_blocks, logistic, worked_steps
from chancelab_core.models.logistic import Cases, Parameters

SQUARE = ((-2, 2), (-2, 2))


def loss_at(z, label):
    return logistic.loss(Parameters((1.0,), 0.0), Cases.of([[z]], [label]))


def test_the_worked_example_has_logit_one():
    example = worked_steps.Prediction(Parameters((1, -1), 0), (2, 1))
    assert example.z == 1
    assert example.p == pytest.approx(0.7310585786, abs=1e-10)


def test_a_logit_of_zero_is_exactly_one_half():
    assert logistic.sigmoid(0.0) == 0.5
    assert logistic.sigmoid(-1e-9) < 0.5 < logistic.sigmoid(1e-9)


@given(st.floats(-700, 700))
def test_sigmoid_and_loss_keep_their_digits_at_any_logit(z):
    with mpmath.workdps(400):
        p = 1 / (1 + mpmath.exp(-z))
        wanted = float(p), float(-mpmath.log(p)), float(-mpmath.log(1 - p))
    found = logistic.sigmoid(z), loss_at(z, 1), loss_at(z, 0)
    assert found == pytest.approx(wanted, rel=1e-13, abs=0)


@pytest.mark.parametrize(
    ("p", "label", "penalty"), [(0.8, 1, 0.22314), (0.2, 1, 1.60944), (0.2, 0, 0.22314)]
)
def test_the_penalty_depends_on_the_probability_of_what_happened(p, label, penalty):
    assert logistic.stated_penalties(p, label) == pytest.approx(penalty, abs=5e-6)
    assert loss_at(math.log(p / (1 - p)), label) == pytest.approx(penalty, abs=5e-6)


def test_the_zero_model_loses_ln_two_on_any_rows():
    cases = Cases.of([[3, -9], [0.1, 4], [7, 7]], [1, 1, 0])
    assert logistic.loss(Parameters.zero(2), cases) == pytest.approx(0.69315, abs=5e-6)


def test_extreme_logits_neither_overflow_nor_vanish():
    assert loss_at(800, 0) == 800
    assert loss_at(-800, 1) == 800
    assert loss_at(40, 1) == pytest.approx(4.248354255e-18, rel=1e-9, abs=0)
    assert logistic.gradient(Parameters((1.0,), 0), Cases.of([[-800]], [1])).tolist() == [800, -1]


def test_stated_certainty_that_is_wrong_has_infinite_loss():
    assert Estimates.stated([1, 0.5], [0, 1]).loss == math.inf
    assert Estimates.stated([1, 0], [1, 0]).loss == 0


def test_one_row_contributes_its_error_times_its_inputs():
    step = worked_steps.Update.of(Parameters.zero(2), Cases.of([[2, -1]], [1]), 0.1)
    assert step.gradient.tolist() == [-1, 0.5, -0.5]
    assert step.change.tolist() == [0.1, -0.05, 0.05]
    zero = Parameters.zero(2)
    assert logistic.update(
        zero, logistic.gradient(zero, Cases.of([[2, -1]], [1])), 0.1
    ) == Parameters((0.1, -0.05), 0.05)


@given(st.integers(0, 999), st.sampled_from([1, 2, 64, 8192, 8193, 20_000]), st.integers(1, 6))
def test_gradient_and_loss_agree_with_scikit_learn(seed, rows, features):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(rows, features)), random.integers(0, 2, rows).astype(float)
    *weights, bias = parameters = random.normal(size=features + 1)
    model, cases = Parameters(tuple(weights), bias), Cases.of(x, y)
    loss, gradient = LinearModelLoss(HalfBinomialLoss(), True).loss_gradient(parameters, x, y)
    assert logistic.gradient(model, cases) == pytest.approx(gradient, abs=1e-12)
    assert logistic.loss(model, cases) == pytest.approx(loss, rel=1e-12)
    p = logistic.sigmoid(logistic.logit(model, cases))
    assert Estimates.stated(p, y).loss == pytest.approx(log_loss(y, p, labels=[0, 1]), rel=1e-6)


def test_the_rows_contributions_average_to_the_gradient():
    model, cases = Parameters((0.5, -1), 0.25), Cases.of([[2, -1], [0, 1], [1, 1]], [1, 0, 0])
    p = [1 / (1 + math.exp(-z)) for z in (2.25, -0.75, -0.25)]
    assert worked_steps.contributions(model, cases, slice(None))[1][:, 0] == pytest.approx(
        np.array([2, -1, 1]) * (p[0] - 1)
    )
    assert logistic.gradient(model, cases)[0] == pytest.approx((2 * (p[0] - 1) + p[2]) / 3)


@given(st.floats(0.2, 0.8), st.floats(0.5, 3), st.floats(-3, 3), st.floats(-0.2, 0.2))
def test_the_probability_on_the_boundary_is_the_threshold(threshold, w1, w2, bias):
    ends = surface.boundary(Parameters((w1, w2), bias), threshold, ((-9, 9), (-9, 9))).ends
    assert len(ends) == 2
    for x1, x2 in ends:
        assert 1 / (1 + math.exp(-(w1 * x1 + w2 * x2 + bias))) == pytest.approx(threshold)


def test_without_a_second_weight_the_boundary_is_vertical():
    assert surface.boundary(Parameters((2, 0), -1), 0.5, SQUARE).ends == ((0.5, -2), (0.5, 2))


@pytest.mark.parametrize(
    ("model", "threshold", "reason"),
    [
        (Parameters((1, 1), 0), 0, "threshold 0"),
        (Parameters((1, 1), 0), 1, "threshold of 1"),
        (Parameters((0, 0), 3), 0.5, "weights are 0"),
        (Parameters((1, 1), 50), 0.5, "outside"),
    ],
)
def test_a_missing_boundary_says_why(model, threshold, reason):
    found = surface.boundary(model, threshold, SQUARE)
    assert not found.ends
    assert reason in found.why_none


def test_the_sums_in_blocks_are_the_plain_formulas():
    draw = np.random.RandomState(4)
    cases, model = (
        Cases.of(draw.randn(70_001, 3), draw.rand(70_001) < 0.3),
        Parameters((1, -2, 0.5), 0.3),
    )
    assert (in_blocks.logit(model, cases) == logistic.logit(model, cases)).all()
    assert in_blocks.loss(model, cases) == pytest.approx(logistic.loss(model, cases), abs=1e-12)
    assert in_blocks.gradient(model, cases) == pytest.approx(
        logistic.gradient(model, cases), abs=1e-12
    )

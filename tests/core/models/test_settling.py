import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenario
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.models import best_fit
from chancelab_core.models.logistic import Cases, Parameters
from known_tables import load


def at_the_limit(data, rate):
    experiment = Experiment.start(data).set(Settings.rate.to(rate)).trained(1000)
    return experiment.history.latest, results.loss_curves(data, experiment.history).trend


@pytest.mark.parametrize("rate", [0.1, 0.5, 1, 3, 10])
@pytest.mark.parametrize("name", ["settled-too-soon.csv", "rare-and-steep.csv", "equal-rows.csv"])
def test_settled_is_said_only_at_the_best_fit(name, rate):
    data = load(name, seed=1)
    model, trend = at_the_limit(data, rate)
    cases = data.training_cases
    best = LogisticRegression(C=1e12, solver="newton-cholesky", tol=1e-10).fit(
        cases.x[:-1].T, cases.y
    )
    distance = np.abs(model.vector - [*best.coef_[0], *best.intercept_]).max()
    assert (trend == "settled") == (distance < 0.005)


def test_a_flat_curve_with_a_weight_of_the_wrong_sign_is_not_settled():
    data = load("settled-too-soon.csv")
    model, trend = at_the_limit(data, 0.1)
    assert model.weights[0] < 0 and trend == "falling"  # the best fit has +0.159 a month


@pytest.mark.parametrize("rate", [1, 100, 1000])
def test_rows_that_a_line_separates_never_settle(rate):
    assert at_the_limit(synthetic.synthetic(scenario("separable")), rate)[1] != "settled"


def test_a_column_that_repeats_another_does_not_keep_the_weights_from_arriving():
    cases = Cases.of([[-1, -1]] * 4 + [[1, 1]] * 4, [0, 0, 0, 1, 0, 1, 1, 1])
    half = np.log(3) / 2
    assert best_fit.find(cases).is_reached_by(Parameters((half, half), 0))
    assert not best_fit.find(cases).is_reached_by(Parameters((half, half - 0.1), 0))

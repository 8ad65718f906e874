from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from chancelab_core.data.scenarios import scenario, scenarios
from chancelab_core.data.synthetic import redrawn, synthetic
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.other_samples import fits, middle_ranges
from chancelab_core.experiment.settings import Settings
from chancelab_core.models import training
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled


def test_a_batch_is_a_hundred_single_updates_bit_for_bit():
    single = Experiment.start()
    for _ in range(100):
        single = single.trained(1)
    assert Experiment.start().trained(100).history.steps == single.history.steps


def test_the_first_experiment_has_the_losses_that_the_self_test_expects():
    data = synthetic()
    x, y, weights = np.c_[data.training.values, np.ones(64)], data.training.labels, np.zeros(3)
    for _ in range(100):
        weights -= 0.1 * x.T @ (expit(x @ weights) - y) / 64
    p = expit(np.c_[data.validation.values, np.ones(64)] @ weights)
    labels = data.validation.labels
    assert Experiment.start().trained(100).history.latest.vector == pytest.approx(
        weights, abs=1e-13
    )
    assert round(log_loss(y, expit(x @ weights)), 3) == 0.388
    assert round(log_loss(labels, p), 3) == 0.416
    assert ((p >= 0.25) & ~labels).sum() + 3 * ((p < 0.25) & labels).sum() == 19


def test_training_converges_on_the_unpenalised_fit():
    experiment = Experiment.start().set(Settings.rate.to(1.0)).trained(1000)
    rows = experiment.data.training
    fit = LogisticRegression(C=np.inf, tol=1e-10).fit(rows.values, rows.labels)
    assert experiment.history.latest.vector == pytest.approx(
        [*fit.coef_[0], *fit.intercept_], abs=1e-5
    )


def test_a_batch_started_at_950_runs_50():
    experiment = Experiment.start().trained(950)
    history = training.train(experiment.history, experiment.data.training_cases, 0.1, 100)
    assert history.updates == 1000
    with pytest.raises(InputError, match="at most 50 more"):
        experiment.trained(51)
    with pytest.raises(InputError, match="1,000"):
        history.extended([history.latest], 0.1)


def test_a_cancelled_batch_leaves_the_history_untouched():
    experiment = Experiment.start().trained(3)
    before = experiment.history.steps

    def halfway(share):
        if share >= 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        experiment.trained(100, halfway)
    assert experiment.history.steps == before
    assert experiment.history.updates == 3


def test_the_trainer_is_blind_to_validation_sealed_rows_and_the_truth():
    data = synthetic()
    flipped = {
        n: replace(getattr(data, n), labels=~getattr(data, n).labels)
        for n in ("validation", "sealed")
    }
    other = replace(data, truth=scenario("noise"), **flipped)
    honest, misled = (Experiment.start(one).trained(100) for one in (data, other))
    assert honest.history.steps == misled.history.steps
    assert results.validation(misled).loss > 2 * results.validation(honest).loss


@given(st.sampled_from(list(scenarios())), st.floats(50, 1000))
def test_no_learning_rate_gives_nan(name, rate):
    experiment = Experiment.start(synthetic(scenario(name))).set(Settings.rate.to(rate)).trained(30)
    assert np.isfinite(
        [*experiment.history.latest.vector, results.validation(experiment).loss]
    ).all()


def test_reset_keeps_the_data_threshold_and_costs_and_new_data_resets_the_model():
    experiment = (
        Experiment.start().set(Settings.threshold.to(0.3), Settings.cost_fn.to(9)).trained(5)
    )
    reset = experiment.reset()
    assert (reset.history.latest.vector.tolist(), reset.history.updates) == ([0, 0, 0], 0)
    assert (reset.data, reset.settings) == (experiment.data, experiment.settings)
    assert experiment.with_data(redrawn(experiment.data, seed=2)).history.updates == 0
    assert experiment.with_data(redrawn(experiment.data, training_rows=64)) is experiment


def test_a_seed_gives_the_same_rows_everywhere():
    rows = synthetic(seed=1).training
    # numpy's own recipe for a double from PCG64, which its tests hold fixed.
    numbers = np.random.Generator(np.random.PCG64([1, 0])).random((64, 3))
    assert rows.values.tolist() == (4 * numbers[:, :2] - 2).tolist()
    assert rows.values[0].tolist() == [0.047286498801026866, 1.8018547853037412]
    assert (
        rows.labels.tolist() == (numbers[:, 2] < expit(-0.2 + rows.values @ [1.3, -1.1])).tolist()
    )


def test_resizing_one_set_leaves_the_others_alone():
    small, large = synthetic(), synthetic(training_rows=500)
    assert np.array_equal(small.validation.values, large.validation.values)
    assert np.array_equal(small.sealed.values, large.sealed.values)
    assert np.array_equal(small.training.values, large.training.values[:64])
    everything = np.concatenate(
        [r.values for r in (large.training, large.validation, large.sealed)]
    )
    assert len(np.unique(everything, axis=0)) == 628


def test_many_rows_reveal_the_stated_truth():
    rows = synthetic(training_rows=100_000).training
    fit = LogisticRegression(C=np.inf).fit(rows.values, rows.labels)
    assert [*fit.coef_[0], *fit.intercept_] == pytest.approx([1.3, -1.1, -0.2], abs=0.03)
    assert (rows.values.min(), rows.values.max()) == pytest.approx((-2, 2), abs=0.001)


def test_each_scenario_tells_its_story():
    rows = {
        name: synthetic(truth, training_rows=20_000).training for name, truth in scenarios().items()
    }
    assert rows["rare"].labels.mean() == pytest.approx(1 / 12, abs=0.01)
    assert abs(np.corrcoef(rows["noise"].values[:, 0], rows["noise"].labels)[0, 1]) < 0.02
    separable, curved = rows["separable"], rows["curved"]
    assert np.array_equal(separable.labels, separable.values @ [1.3, -1.1] >= 0.2)
    line, bend = (
        log_loss(curved.labels, LogisticRegression().fit(x, curved.labels).predict_proba(x))
        for x in (curved.values, np.c_[curved.values, curved.values**2])
    )
    assert line > bend + 0.15


def test_on_separable_rows_the_weights_keep_growing():
    models = (
        Experiment.start(synthetic(scenario("separable")))
        .set(Settings.rate.to(1))
        .trained(1000)
        .history.steps
    )
    assert (np.diff([np.hypot(*model.weights) for model in models]) > 0).all()


def test_the_fan_narrows_with_the_square_root_of_the_rows():
    few, many = (
        middle_ranges(fits(synthetic(seed=1, training_rows=rows)))[0] for rows in (200, 3200)
    )
    assert many[0] < 1.3 < many[1]
    assert (few[1] - few[0]) / (many[1] - many[0]) == pytest.approx(4, rel=0.4)


@pytest.mark.parametrize(
    ("rate", "trend"), [(0.00001, "falling"), (0.001, "falling"), (1, "settled"), (60, "unstable")]
)
def test_the_trend_of_the_loss_is_told(rate, trend):
    experiment = Experiment.start().set(Settings.rate.to(rate)).trained(1000)
    curves = results.loss_curves(experiment.data, experiment.history)
    assert curves.trend == trend


def test_a_large_table_has_a_loss_for_every_tenth_update():
    experiment = Experiment.start(synthetic(training_rows=10_001)).trained(25)
    curves = results.loss_curves(experiment.data, experiment.history)
    rows, model = experiment.data.validation, experiment.history.steps[20]
    assert curves.updates == [0, 10, 20, 25]
    p = expit(rows.values @ model.weights + model.bias)
    assert curves.validation[2] == pytest.approx(log_loss(rows.labels, p))

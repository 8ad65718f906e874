"""The best fit and its standard errors, against statsmodels and the textbooks."""

import warnings

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given
from hypothesis import strategies as st
from scipy.optimize import linprog

from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.experiment import other_samples, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.models import best_fit, training
from chancelab_core.models.logistic import Cases
from chancelab_core.support.progress import Cancelled


def fitted(x, y, levels=None):
    """With every row training, and numbers scaled as an import scales them."""
    x, levels = np.array(x, dtype=float).reshape(len(y), -1), levels or {}
    rows = Rows(x, np.array(y, dtype=bool), np.arange(2, len(y) + 2))
    features = tuple(
        Feature(f"c{i}", levels=levels[i], indicators=tuple(range(1, len(levels[i]))))
        if i in levels
        else Feature(f"c{i}", float(column.mean()), float(column.std()) or 1.0)
        for i, column in enumerate(x.T)
    )
    data = Data(
        "t", features, rows, rows, rows.take(np.arange(0)), label="y", classes=("no", "yes")
    )
    return Experiment.start(data).fitted()


def assert_as_statsmodels(x, y):
    """It is given centred columns, since its own arithmetic fails on huge offsets."""
    x, y = np.asarray(x, dtype=float), np.asarray(y, dtype=float)
    centred = sm.add_constant(x - x.mean(axis=0), prepend=False)
    with warnings.catch_warnings(action="ignore"):
        theirs = sm.Logit(y, centred).fit(disp=0, tol=1e-10, maxiter=100, ridge_factor=0)
    back = np.eye(centred.shape[1])
    back[-1, :-1] = -x.mean(axis=0)
    test = theirs.t_test(back)
    experiment = fitted(x, y)
    ours = results.coefficients(experiment)
    assert [one.weight for one in ours] == pytest.approx(test.effect, rel=1e-6, abs=1e-9)
    assert [one.standard_error for one in ours] == pytest.approx(test.sd, rel=1e-6)
    assert [one.p_value for one in ours] == pytest.approx(test.pvalue, abs=1e-6)
    for one, ends in zip(ours, test.conf_int(), strict=True):
        if abs(ends).max() < 700:
            assert np.log(one.interval()) == pytest.approx(ends, rel=1e-6, abs=1e-6)
    assert results.training_loss(experiment) == pytest.approx(-theirs.llf / len(y), rel=1e-9)
    assert results.converged(experiment)


def test_spector_and_mazzeos_students_give_the_textbooks_figures():
    table = sm.datasets.spector.load_pandas()
    ours = results.coefficients(fitted(table.exog, table.endog))
    assert [round(one.weight, 4) for one in ours] == [2.8261, 0.0952, 2.3787, -13.0213]
    assert [round(one.standard_error, 4) for one in ours] == [1.2629, 0.1416, 1.0646, 4.9313]
    assert [ours[2].odds_ratio(), *ours[2].interval()] == pytest.approx([10.79, 1.339, 86.94], 5e-4)


@pytest.mark.parametrize("name", ["spector", "fair", "anes96", "randhie", "modechoice"])
def test_statsmodels_own_tables(name):
    table = getattr(sm.datasets, name).load_pandas()
    if name == "anes96":
        assert_as_statsmodels(table.exog, table.data["vote"])
    else:
        assert_as_statsmodels(table.exog, table.endog > 0)


def drawn(seed, rows, weights, bias=0.0):
    random = np.random.RandomState(seed)
    x = random.normal(size=(rows, len(weights)))
    return x, random.uniform(size=rows) < 0.5 + np.tanh((x @ weights + bias) / 2) / 2


@pytest.mark.parametrize(
    "case", ["rare", "steep", "nearly collinear", "offsets", "wide", "sorted", "outlier"]
)
def test_hard_cases(case, monkeypatch):
    monkeypatch.setattr("chancelab_core.data.dataset.MAX_FEATURES", 200)
    shape = {
        "rare": (60_000, [1, -0.5], -9),
        "steep": (20_000, [150, 1], 0),
        "wide": (4_000, np.linspace(-0.2, 0.2, 200), 0),
        "sorted": (50_000, [1, 2, 0], 1),
    }
    x, y = drawn(7, *shape.get(case, (2_000, [1, -1, 0.5], 0)))
    if case == "outlier":
        x[0, 0], y[0] = 5_000, False
    if case == "nearly collinear":
        x[:, 2] = x[:, 0] + 3e-4 * x[:, 2]
    if case == "offsets":
        x = x * [1e-6, 1, 1e6] + [1, 2e9, -3e12]
    order = np.argsort(y) if case == "sorted" else slice(None)
    assert_as_statsmodels(x[order], y[order])


@given(st.integers(0, 10_000), st.integers(4, 40), st.floats(0, 8))
def test_there_is_no_finite_fit_just_when_a_line_separates(seed, rows, steepness):
    x, y = drawn(seed, rows, [steepness, 1.0])
    x = np.round(x)
    signed = np.column_stack([x, np.ones(rows)]) * np.where(y, 1, -1)[:, None]
    widest = linprog(-signed.sum(axis=0), -signed, np.zeros(rows), bounds=(-1, 1))
    assert best_fit.find(Cases.of(x, y)).is_finite == (-widest.fun < 1e-7)


@pytest.mark.parametrize("rows", [60, 50_000])
def test_a_column_that_separates_is_named_and_has_no_standard_error(rows):
    x, _ = drawn(1, rows, [0, 0])
    experiment = fitted(x, x[:, 1] > 0.2)
    (note,) = results.fit_warnings(experiment.data)
    assert "“c1” gives the answer away" in note and not results.converged(experiment)
    assert {one.standard_error for one in results.coefficients(experiment)} == {None}


def test_a_line_that_separates_names_its_columns():
    x, _ = drawn(1, 60, [0, 0])
    (note,) = results.fit_warnings(fitted(x, x[:, 0] > x[:, 1]).data)
    assert "“c0” and “c1” separate" in note


@pytest.mark.parametrize("rows", [300, 60_000])
def test_a_category_with_one_label_leaves_the_other_weights_their_errors(rows):
    x, y = drawn(2, rows, [1])
    kind = np.arange(rows) % 2
    kind[[5, 7]], y[[5, 7]] = 2, False
    experiment = fitted(np.column_stack([x, kind]), y, {1: ("a", "b", "deck T")})
    (note,) = results.fit_warnings(experiment.data)
    assert "the category “deck T” has only one value" in note
    rest = np.column_stack([x, kind, np.ones(rows)])[kind < 2]
    theirs = sm.Logit(1.0 * y[kind < 2], rest).fit(disp=0)
    slope, second, lost, bias = results.coefficients(experiment)
    assert lost.standard_error is None
    assert [one.weight for one in (slope, second, bias)] == pytest.approx(theirs.params, abs=1e-6)
    assert [one.standard_error for one in (slope, second, bias)] == pytest.approx(theirs.bse, 1e-6)


def test_columns_that_repeat_are_named_and_only_they_lose_their_intervals():
    x, y = drawn(3, 200, [1, 1])
    experiment = fitted(np.column_stack([x, np.round(x[:, 0] / 2.54, 7)]), y)
    (note,) = results.fit_warnings(experiment.data)
    assert note.startswith("“c0” and “c2” repeat each other")
    first, other, twin, _ = results.coefficients(experiment)
    theirs = sm.Logit(1.0 * y, sm.add_constant(x)).fit(disp=0)
    assert (first.interval(), twin.interval()) == (None, None)
    assert other.standard_error == pytest.approx(theirs.bse[2], 1e-6)
    updated = training.train(training.History.start(3), experiment.data.training_cases, 2, 500)
    assert results.converged(experiment.with_history(updated))


def test_a_column_that_all_but_tells_the_answer_is_named():
    x, _ = drawn(4, 1_000, [0, 0])
    y = x[:, 0] + 0.05 * x[:, 1] ** 3 / 3 > 0
    (note,) = results.fit_warnings(fitted(x[:, 0], y).data)
    assert "“c0” alone all but gives the answer away" in note


def test_an_ordinary_fit_has_no_warning_and_speaks_in_sensible_steps():
    x, y = drawn(5, 300, [1, 1, 1])
    table = np.column_stack([np.round(40 + 14 * x[:, 0]), 800 + 480 * x[:, 1], x[:, 2] > 0])
    experiment = fitted(table, y)
    age, balance, student, _ = (one.term for one in results.coefficients(experiment))
    assert (age.step, balance.step, student.category, student.reference) == (10, 100, "1", "0")
    assert not results.fit_warnings(experiment.data)


def test_resampled_fits_spread_about_as_the_standard_error_says():
    experiment = fitted(*drawn(6, 800, [1]))
    own = [experiment.data.in_own_units(one) for one in other_samples.fits(experiment.data)]
    error = results.coefficients(experiment)[0].standard_error
    assert np.std([one.weights[0] for one in own]) == pytest.approx(error, rel=0.25)


def test_updates_after_the_best_fit_start_from_zero():
    start = Experiment.start()
    assert start.fitted().trained(3) == start.trained(3)


def test_a_fit_can_be_cancelled():
    def cancel(_):
        raise Cancelled

    with pytest.raises(Cancelled):
        best_fit.find(Cases.of(*drawn(1, 50, [1])), cancel)

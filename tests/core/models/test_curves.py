from dataclasses import replace

import numpy as np
import pytest
import statsmodels.api as sm
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from chancelab_core.classifiers.curved_model import CurvedModel, Shape, degrees
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.data.scenarios import scenario
from chancelab_core.data.synthetic import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment import curves
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.plane import Plane
from chancelab_core.importing.samples import load_sample
from chancelab_core.models import best_fit
from chancelab_core.models.logistic import Parameters
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError


def scikit(x, y, penalty):
    c = 1 / (penalty * len(y)) if penalty else np.inf
    return LogisticRegression(C=c, solver="newton-cholesky", tol=1e-12, max_iter=500).fit(x, y)


def mixed(count=400):
    """Two numbers far from 0 and a category, one of whose values training never sees."""
    random = np.random.default_rng(3)

    def rows(levels):
        age, dose = random.normal(50, 12, count), random.integers(0, 6, count)
        labels = random.random(count) < expit(((age - 50) / 12) ** 2 - 0.4 * dose)
        values = np.column_stack([age, random.integers(0, levels, count), dose])
        return Rows(values, labels, np.arange(count))

    ward = Feature("ward", levels=("a", "b", "c", "d"), indicators=(1, 2))
    features = (Feature("age", 50, 12), ward, Feature("dose", 2.5, 1.7))
    return Data("mixed", features, rows(3), rows(4), rows(4))


def design(values, degree, centres=(0, 0), scales=(1, 1)):
    numbers = (values[:, [0, 2]] - centres) / scales
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform(numbers)
    return np.column_stack([terms[:, 0], values[:, 1] == 1, values[:, 1] == 2, terms[:, 1:]])


@settings(max_examples=20, deadline=None, derandomize=True)
@given(
    st.sampled_from(["curved", "separable", "noise", "rare"]),
    st.integers(1, 6),
    st.sampled_from([1e-4, 0.01, 3.0]),
    st.sampled_from([64, 500, 5_000]),
)
def test_a_penalised_fit_is_scikit_learns(name, degree, penalty, rows):
    data = synthetic(scenario(name), training_rows=rows)
    terms = PolynomialFeatures(degree, include_bias=False).fit_transform
    theirs = scikit(terms(data.training.values), data.training.labels, penalty)
    ours = Shape(degree, penalty).fitted(data)
    assert ours.finite
    assert ours.parameters.vector == pytest.approx([*theirs.coef_[0], *theirs.intercept_], abs=1e-5)
    wanted = theirs.predict_proba(terms(data.validation.values))[:, 1]
    assert ours.estimates(data, data.validation).p == pytest.approx(wanted, abs=1e-5)


def test_losses_are_reported_without_the_penalty():
    data = synthetic()
    x, y = data.training.values, data.training.labels
    wanted = log_loss(y, scikit(x, y, 0.5).predict_proba(x))
    assert curves.Losses.of(data, Shape(1, 0.5).fitted(data)).training == pytest.approx(wanted)
    assert best_fit.find(data.training_cases, penalty=0.5).loss == pytest.approx(wanted)


def test_only_numbers_are_multiplied_and_own_units_give_the_same_estimates():
    data, scaling = mixed(), ((50, 2.5), (12, 1.7))
    theirs = scikit(design(data.training.values, 3, *scaling), data.training.labels, 0.02)
    wanted = theirs.predict_proba(design(data.validation.values, 3, *scaling))[:, 1]
    ours = Shape(3, 0.02).fitted(data)
    assert ours.estimates(data, data.validation).p == pytest.approx(wanted)
    printed = ours.as_json(data)
    assert printed["features"][:6] == ["age", "ward=b", "ward=c", "dose", "age^2", "age*dose"]
    z = design(data.validation.values, 3) @ printed["weights"] + printed["bias"]
    assert expit(z) == pytest.approx(wanted)
    assert {one.standard_error for one in ours.coefficients(data)} == {None}


def test_with_no_penalty_the_standard_errors_are_those_of_statsmodels():
    data = mixed()
    x = sm.add_constant(design(data.training.values, 2), prepend=False)
    theirs = sm.Logit(data.training.labels, x).fit(disp=0)
    found = Shape(2).fitted(data).coefficients(data)
    assert [one.weight for one in found] == pytest.approx(theirs.params, rel=1e-5)
    assert [one.standard_error for one in found] == pytest.approx(theirs.bse, rel=1e-4)


def test_the_curved_truth_gets_fitted():
    data = synthetic(scenario("curved"), training_rows=50_000)
    assert Shape(2).fitted(data).parameters.vector == pytest.approx(
        [0.4, -1.4, 1.7, 0, 0, -2.2], abs=0.07
    )


def test_a_high_degree_overfits_and_a_penalty_cures_it():
    data = synthetic(scenario("curved"))
    right, wild, cured = (
        curves.Losses.of(data, shape.fitted(data)) for shape in (Shape(2), Shape(6), Shape(6, 0.5))
    )
    assert wild.overfits(right)
    assert cured.validation < np.log(2) < wild.validation


def test_a_penalty_gives_separable_rows_a_finite_fit():
    data = synthetic(scenario("separable"))
    assert "run away" in Shape(2).fitted(data).warnings[0]
    start = Experiment.start(data)
    assert curves.warnings(start) and not curves.warnings(curves.with_shape(start, Shape(1, 0.01)))


def test_no_validation_or_sealed_label_is_seen():
    data = mixed()
    flipped = (replace(rows, labels=~rows.labels) for rows in (data.validation, data.sealed))
    other = Data(data.name, data.features, data.training, *flipped)
    assert Shape(3, 0.1).fitted(other) == Shape(3, 0.1).fitted(data)


def test_degree_one_with_no_penalty_is_the_plain_best_fit():
    curved = curves.with_shape(Experiment.start(), Shape(2))
    plain = curves.with_shape(curved, Shape())
    assert isinstance(plain.model, LogisticModel) and plain.is_fitted and not plain.parked
    assert curved.reset().trained(1).model.updates == 1


def test_too_many_terms_are_refused_with_their_number():
    rows = Rows(np.eye(50), np.arange(50) % 2 == 0, np.arange(50))
    data = Data("wide", tuple(Feature(f"c{n}") for n in range(50)), rows, rows, rows.take([]))
    assert degrees(data) == [1]
    with pytest.raises(InputError, match=r"1,916,797,310 terms.*at most 200"):
        Shape(8).fitted(data)


def test_a_huge_value_overflows_nothing():
    data = synthetic()
    far = Rows(np.array([[1e100, -1e100]]), np.array([True]), np.array([1]))
    assert np.isfinite(Shape(8, 0.1).fitted(data).estimates(data, far).loss)


def test_it_survives_saving_and_weights_of_the_wrong_number_are_refused(tmp_path):
    experiment = curves.with_shape(Experiment.start(load_sample("penguins")), Shape(2, 0.1))
    chancelab_file.save(Document(experiment), path := tmp_path / "a.chancelab")
    assert chancelab_file.load(path).experiment.model == experiment.model
    with pytest.raises(InputError):
        experiment.with_model(replace(experiment.model, shape=Shape(3)))


def test_the_boundary_of_a_circle_is_drawn_on_the_circle():
    data = synthetic()
    model = CurvedModel(Shape(2), Parameters((0, 0, 1, 0, 1), -4), finite=True)
    x, y = Plane.of(data, (0, 1)).belief(data, model).boundary(expit(-1.75))
    radii = np.hypot(x, y)[~np.isnan(x)]
    assert radii == pytest.approx(1.5, abs=0.002)
    assert np.nansum(np.hypot(np.diff(x), np.diff(y))) == pytest.approx(3 * np.pi, rel=0.002)

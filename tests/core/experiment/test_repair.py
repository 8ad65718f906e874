from dataclasses import replace

import numpy as np
import pytest
from sklearn.calibration import CalibratedClassifierCV
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import PredefinedSplit, cross_val_predict

from chancelab_core.classifiers.folds import fold_of_each_row
from chancelab_core.classifiers.repaired_model import RepairedModel, in_second_half
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.data.synthetic import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment import repair, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics.recalibration import Platt
from chancelab_core.saving import chancelab_file, spare_copy
from chancelab_core.session import Session
from chancelab_core.support.errors import InputError

METHODS = pytest.mark.parametrize("method", ["platt", "isotonic"])
DATA = synthetic(training_rows=300, validation_rows=200)


def imported(count=400):
    random = np.random.default_rng(3)
    z = random.normal(size=count)
    p, y = 1 / (1 + np.exp(-3 * z)), random.logistic(size=count) < z
    rows = Rows(p[:, None], y, np.arange(2, count + 2))
    none = rows.take(np.arange(0))
    return Data("theirs", (Feature("p"),), none, rows, none, predictions=True)


def start(data):
    return Experiment.start(data) if data.predictions else Experiment.start(data).fitted()


def flipped(rows, where=True):
    return replace(rows, labels=rows.labels ^ where)


def logistic():
    return LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-12)


def test_platt_scaling_learns_from_out_of_fold_logits():
    x, y, folds = DATA.training.values, DATA.training.labels, fold_of_each_row(DATA)
    z = cross_val_predict(logistic(), x, y, cv=PredefinedSplit(folds), method="decision_function")
    judged = logistic().fit(x, y).decision_function(DATA.validation.values)
    expected = logistic().fit(z[:, None], y).predict_proba(judged[:, None])[:, 1]
    assert results.validation(repair.put_on(start(DATA), "platt")).p == pytest.approx(expected)


def test_isotonic_repair_agrees_with_scikit_learns_calibrated_classifier():
    folds = PredefinedSplit(fold_of_each_row(DATA))
    peer = CalibratedClassifierCV(logistic(), method="isotonic", cv=folds, ensemble=False)
    peer.fit(DATA.training.values, DATA.training.labels)
    ours = results.validation(repair.put_on(start(DATA), "isotonic")).p
    # Between two pools its line is straight in the logit, and ours in the probability. It also
    # allows 0 and 1, from which ours stays 1/302 away.
    assert ours == pytest.approx(peer.predict_proba(DATA.validation.values)[:, 1], abs=0.005)


@METHODS
def test_no_validation_or_sealed_label_reaches_a_repair(method):
    other = replace(DATA, validation=flipped(DATA.validation), sealed=flipped(DATA.sealed))
    ours, theirs = (
        repair.put_on(start(data), method).set(Settings.base_rate.to(0.1)) for data in (DATA, other)
    )
    assert ours.model == theirs.model and repair.correction(ours) == repair.correction(theirs)


def test_each_half_of_imported_probabilities_gets_the_curve_of_the_other():
    rows = (data := imported()).validation
    second = np.array([int(line).bit_count() % 2 == 1 for line in rows.lines])
    ours = results.validation(repair.put_on(start(data), "isotonic")).p
    for half in (second, ~second):
        peer = IsotonicRegression(y_min=1 / 202, y_max=201 / 202, out_of_bounds="clip")
        peer.fit(rows.values[~half, 0], rows.labels[~half])
        assert half.sum() == 200 and ours[half] == pytest.approx(peer.predict(rows.values[half, 0]))


@METHODS
def test_no_imported_label_moves_the_estimates_of_its_own_half(method):
    half = in_second_half((data := imported()).validation)
    other = replace(data, validation=flipped(data.validation, half))
    ours, theirs = (results.validation(repair.put_on(start(d), method)).p for d in (data, other))
    assert (ours[half] == theirs[half]).all() and (ours[~half] != theirs[~half]).any()


def test_a_rows_estimate_does_not_depend_on_which_others_are_asked_for():
    experiment, some = repair.put_on(start(data := imported()), "platt"), np.array([7, 3, 4])
    alone = experiment.model.estimates(data, data.validation.take(some))
    assert alone.p.tolist() == results.validation(experiment).p[some].tolist()


def test_when_every_row_trains_the_rows_are_halved_too():
    first, second = repair.put_on(
        start(replace(DATA, validation=DATA.training)), "platt"
    ).model.mappings
    assert first != second


def test_too_few_rows_are_refused_by_name():
    with pytest.raises(InputError, match="too few rows"):
        repair.put_on(start(imported(1)), "platt")


@pytest.mark.parametrize("data", [DATA, imported()])
def test_a_repair_is_a_look_and_can_be_undone(data):
    session = Session(Document(before := start(data)))
    session.edit(lambda one: repair.put_on(one, "platt"))
    assert session.document.looks == 1 and session.experiment.model.family == before.model.family
    session.edit(lambda one: repair.put_on(one, "isotonic"))
    assert session.document.looks == 2 and session.experiment.model.unrepaired == before.model
    session.undo()
    session.undo()
    assert session.experiment == before and session.document.looks == 2


def test_importing_probabilities_is_no_look():
    assert Document(start(DATA)).committed(start(imported())).looks == 0


def test_a_repair_spends_an_opened_seal_for_good():
    session = Session(Document(start(DATA)).with_seal_opened())
    assert not session.document.spent
    session.edit(lambda one: repair.put_on(one, "platt"))
    session.edit(repair.taken_off)
    assert session.document.spent


@METHODS
@pytest.mark.parametrize("data", [DATA, imported()])
def test_a_repair_and_its_pin_survive_saving(data, method, tmp_path):
    experiment = repair.put_on(start(data), method).with_pin()
    chancelab_file.save(Document(experiment), tmp_path / "a.chancelab")
    again = chancelab_file.load(tmp_path / "a.chancelab").experiment
    assert again.model == experiment.model
    assert results.pinned(again).p.tolist() == results.validation(experiment).p.tolist()


def test_the_labs_own_copy_holds_no_pools_of_imported_probabilities(tmp_path):
    document = Document(repair.put_on(start(data := imported()), "isotonic").with_pin())
    spare_copy.save(document, {data: "recipe"}, path := tmp_path / "spare")
    copy = chancelab_file.load(path, elsewhere=lambda _: data).experiment
    assert not repair.in_use(copy) and not copy.kept
    assert spare_copy.leaves_out(document, {data: "recipe"})


@pytest.mark.parametrize("count", [0, 3])
def test_a_repair_with_no_mapping_or_too_many_is_refused(count):
    with pytest.raises(InputError, match="one mapping"):
        RepairedModel(start(DATA).model, (Platt(1, 0),) * count)


def test_bayes_rule_brings_the_expected_rate_back_to_the_real_one():
    experiment = start(synthetic(training_rows=5_000)).set(Settings.base_rate.to(0.1))
    assert results.changed_population(experiment).p.mean() > 0.2
    assert repair.corrected_population(experiment).p.mean() == pytest.approx(0.1, abs=0.01)

from dataclasses import dataclass, replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures

from chancelab.report.content import curves_section as report
from chancelab_core.classifiers.curved_model import Shape
from chancelab_core.classifiers.imported_model import ImportedModel
from chancelab_core.data import edited_rows
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import load_sample
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.saving import chancelab_file


def use(lab, data):
    lab.bench.edit(lambda experiment: experiment.with_data(data))
    return lab.go("curves")


def press(lab, *keys):
    for key in keys:
        QTest.keyClick(lab.part("surface"), getattr(Qt.Key, f"Key_{key}"))
    lab.settle()


def test_a_visit_shows_a_boundary_and_changes_nothing(lab):
    before = lab.experiment
    assert len(lab.go("curves").parts["surface"].line.x)
    assert len(lab.part("losses").training.x) == 8
    assert lab.experiment is before


def test_both_losses_are_scikit_learns(lab):
    lab.go("curves")
    lab.type("degree", "3")
    lab.type("penalty", "0.05")
    data, terms = lab.experiment.data, PolynomialFeatures(3, include_bias=False).fit_transform
    theirs = LogisticRegression(C=1 / 3.2, tol=1e-9, max_iter=999)
    theirs.fit(terms(data.training.values), data.training.labels)
    for name, rows in (("training_loss", data.training), ("validation_loss", data.validation)):
        wanted = log_loss(rows.labels, theirs.predict_proba(terms(rows.values)))
        assert lab.figure(name) == f"{wanted:.3f}"
    assert lab.figure("penalty_cost") == f"{0.025 * (theirs.coef_**2).sum():.3f}"


def test_a_slide_refits_live_and_is_one_step_of_undo(lab):
    page, before = lab.go("curves"), lab.experiment
    lab.choose(page.scenario, "Curved truth")
    page.degree.setSliderDown(True)
    for place, terms in ((1, "5 terms"), (5, "27 terms")):
        page.degree.setValue(place)
        assert lab.figure("model") == terms
    page.degree.setSliderDown(False)
    assert "Overfitting" in lab.settle().page.record.card.note.text()
    assert "Reset" in lab.go("train").idle.text()
    lab.bench.undo()
    lab.bench.undo()
    assert lab.experiment is before


def test_a_row_is_dragged_and_the_header_says_so(lab):
    lab.train().go("curves")
    before = lab.experiment
    lab.drag("surface", before.data.training.values[5], (0, 0), (-2.4, 2.4))
    after = lab.settle().experiment
    assert after.data.training.values[5] == pytest.approx([-2.4, 2.4], abs=0.03)
    assert after.model.updates == 100 and after.model != before.model
    assert len(lab.part("surface").before.x)
    assert "1 training row is edited" in lab.page.picture.note.text()
    lab.bench.undo()
    assert lab.experiment is before


def test_a_press_only_chooses_until_another_tool_is_taken(lab):
    lab.go("curves")
    data = lab.experiment.data
    lab.drag("surface", data.training.values[5])
    assert lab.experiment.data is data
    lab.click("tool", "Relabel")
    lab.drag("surface", data.training.values[5])
    lab.settle().click("tool", "Add ●")
    lab.drag("surface", (2.4, -2.4))
    rows = lab.settle().experiment.data.training
    assert (rows.labels[5], rows.labels[64]) == (not data.training.labels[5], False)
    lab.click("restore")
    assert lab.experiment.data is data


@pytest.mark.parametrize("count", [64, 3_000])
def test_the_keyboard_adds_moves_and_relabels(lab, count):
    use(lab, synthetic(training_rows=count))
    for keys in (["A"], ["Right", "Right", "Space"], ["PageDown", "Space"]):
        press(lab, *keys)
    data = lab.experiment.data
    assert data.training.values[count].tolist() == [0.2, 0] and not data.training.labels[count]
    assert edited_rows.places(data).tolist() == [0, count]
    lab.type("row_up", "9")
    assert lab.settle().experiment.data.training.values[0, 1] == 9
    assert lab.part("surface").spans[1][1] >= 9


def test_many_rows_are_fitted_off_the_windows_thread_and_can_be_cancelled(lab):
    use(lab, synthetic(training_rows=20_000))
    lab.type("degree", "4")
    assert lab.page.refitter.slow.busy
    lab.click(lab.page.waiting.button)
    assert lab.settle().experiment.model.is_untrained and lab.page.degree.value() == 0
    lab.type("degree", "2")
    assert lab.settle().experiment.model.shape == Shape(2)
    QTest.keyClick(lab.part("surface"), Qt.Key.Key_A)
    lab.page.cancel()
    assert not lab.settle().experiment.data.unedited


@pytest.mark.parametrize("name", ["penguins", "tumours", "species", "strikes", "hearts"])
def test_every_sample_opens_and_can_be_edited(lab, name):
    page = use(lab, data := load_sample(name))
    if data.predictions:
        assert "nothing to fit" in page.idle.text()
        return
    lab.type("penalty", "0.1")
    press(lab, "A", "Up", "Right")
    assert len(lab.experiment.data.training) == len(data.training) + 1
    assert lab.experiment.model.shape == Shape(1, 0.1)
    assert np.isfinite(float(lab.figure("training_loss")))


def test_one_feature_shows_its_curve_and_every_row_may_train(lab):
    whole = synthetic()
    rows = replace(whole.training, values=whole.training.values[:, :1])
    alone = {"training": rows, "validation": rows, "sealed": rows.take([])}
    use(lab, replace(whole, truth=None, features=whole.features[:1], **alone))
    lab.type("degree", "3")
    press(lab, "A", "Up", "Right")
    assert (lab.figure("model"), lab.figure("validation_loss")) == ("3 terms", "none")
    assert 0 <= lab.part("surface").line.y.min() < lab.part("surface").line.y.max() <= 1


def test_an_assignment_that_fixes_the_rows_refuses_an_edit(lab, assign):
    document = chancelab_file.load(assign("loss", hidden=["data"]))
    lab.bench.open(document.with_record(student="Ada"), None)
    lab.go("curves")
    press(lab, "A")
    assert not lab.experiment.data.unedited and "teacher" in lab.notice


def test_the_report_lists_the_terms_and_the_edits(lab):
    assert not list(report.blocks("Mine", Experiment.start()))
    lab.go("curves")
    lab.type("degree", "2")
    press(lab, "A", "Right")
    blocks = list(report.blocks("Mine", lab.experiment))
    assert [row[0].replace("\u2068", "").replace("\u2069", "") for row in blocks[2].rows] == [
        *("x₁", "x₂", "x₁²", "x₁·x₂", "x₂²", "bias")
    ]
    assert blocks[-1].rows[0][:2] == ["Row 65", "not there"]


@dataclass(frozen=True)
class Cut(ImportedModel):
    """A kind with no weights, which acts to the right of the last training row's x₁."""

    at: float = 0.5

    def estimates(self, data, rows, progress=None):
        return Estimates.stated(1.0 * (rows.values[:, 0] > self.at), rows.labels)

    def refitted(self, data, progress=None):
        return Cut(at=float(data.training.values[-1, 0]))

    def reads(self, data):
        return True


def test_any_kind_is_drawn_and_refitted_and_so_are_the_parked_ones(lab):
    lab.bench.edit(lambda experiment: experiment.fitted().with_model(Cut()))
    chart, parked = lab.go("curves").parts["surface"], lab.experiment.parked
    assert np.nanmax(abs(chart.line.x - 0.5)) < 0.04
    press(lab, "A", "Left")
    assert np.nanmax(abs(chart.line.x + 0.1)) < 0.04
    assert lab.experiment.parked[0].fitted and lab.experiment.parked != parked
    lab.type("degree", "2")
    assert lab.experiment.parked == (Cut(at=-0.1),)


def test_a_slow_edit_that_is_refused_says_why(lab, monkeypatch):
    use(lab, synthetic(training_rows=3_000))
    monkeypatch.setattr("chancelab_core.data.dataset.MAX_ROWS", 3_128)
    press(lab, "A")
    assert "at most 3,128 rows" in lab.notice and not lab.experiment.data.unedited

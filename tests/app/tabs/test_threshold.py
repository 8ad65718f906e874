import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.special import expit
from sklearn import metrics

from chancelab.widgets.numbers import Slider


def outcomes(lab):
    rows, model = lab.experiment.data.validation, lab.experiment.history.latest
    return rows.labels, expit(rows.values @ model.weights + model.bias)


def counts(lab):
    return [int(lab.page.matrix.counts[name].text()) for name in ("tn", "fp", "fn", "tp")]


def test_the_zero_model_acts_on_all_at_one_half_and_on_none_above(lab):
    lab.go("decide")
    assert (counts(lab)[0], counts(lab)[2], lab.figure("recall")) == (0, 0, "1.000")
    lab.type("threshold", "0.55")
    assert (counts(lab)[1], counts(lab)[3], lab.figure("precision")) == (0, 0, "undefined")
    assert "No case is acted on" in lab.note("precision")


def test_dragging_the_line_moves_the_matrix_and_nothing_else(lab):
    page = lab.train().go("decide")

    def unmoved():
        return lab.figure("loss"), lab.part("unmoved").text(), page.dots.ones.x.tolist()

    before = unmoved()
    lab.drag("chart", (0.5, 0.5), (0.42, 0.5), (0.35, 0.5))
    lab.type("cost_fn", "4")
    y, p = outcomes(lab)
    tn, fp, fn, tp = metrics.confusion_matrix(y, p >= 0.35).ravel()
    assert lab.experiment.settings.threshold == 0.35
    assert counts(lab) == [tn, fp, fn, tp]
    assert (lab.figure("cost"), lab.note("cost")) == (str(fp + 4 * fn), f"{fp} × 1 + {fn} × 4")
    assert lab.note("precision") == f"{tp} / ({tp} + {fp})"
    assert unmoved() == before
    lab.click(page.matrix.cells["fp"])
    assert page.rings.x == pytest.approx(p[(p >= 0.35) & ~y])


def test_slider_field_and_keys_agree_and_a_bad_number_changes_nothing(lab):
    part = lab.go("decide").parts["threshold"]
    part.findChild(Slider).setValue(35)
    assert (lab.experiment.settings.threshold, part.focusProxy().text()) == (0.35, "0.35")
    QTest.keyClick(lab.part("chart"), Qt.Key.Key_Left)
    QTest.keyClick(part.focusProxy(), Qt.Key.Key_Down)
    lab.type("threshold", "1.5")
    assert "from 0 to 1, not 1.5" in lab.notice
    assert (part.findChild(Slider).value(), part.focusProxy().text()) == (33, "0.33")


def test_the_cheapest_threshold_is_found_and_the_roc_point_can_be_dragged(lab):
    page = lab.train().go("sweep")
    y, p = outcomes(lab)
    lowest = min(((p >= t) & ~y).sum() + 3 * ((p < t) & y).sum() for t in p)
    lab.click("cheapest")
    assert lab.figure("cost") == lab.figure("lowest") == str(lowest)
    lab.type("cost_fn", "4")
    assert lab.figure("theory") == "0.200"
    across, up, _ = metrics.roc_curve(y, p)
    lab.drag("roc", (across[3], up[3]))
    assert (page.point.x[0], page.point.y[0]) == pytest.approx((across[3], up[3]))


def test_a_capacity_shows_the_overflow_and_the_cheapest_rule_that_fits(lab):
    lab.train().go("capacity")
    y, p = outcomes(lab)
    lab.type("capacity", "16")
    assert lab.figure("overflow") == str((p >= 0.5).sum() - 16)
    lab.click("cheapest")
    lowest = min(((p >= t) & ~y).sum() + 3 * ((p < t) & y).sum() for t in np.sort(p)[-16:])
    assert (lab.figure("overflow"), lab.figure("cost")) == ("0", str(lowest))
    lab.type("capacity", "")
    assert lab.figure("overflow") == "no limit"


def test_a_changed_population_leaves_the_model_frozen(lab):
    model = lab.train().experiment.model
    lab.go("population")
    lab.type("base_rate", "10%")
    rows = lab.rows("table")
    assert rows[0][2] == "10.00"
    assert float(rows[1][2]) > 25
    assert lab.experiment.model is model
    lab.click("unchanged")
    assert all(row[1] == row[2] for row in lab.rows("table"))

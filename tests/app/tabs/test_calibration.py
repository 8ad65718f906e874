import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics

from chancelab_core.experiment.settings import Settings
from driver import LEFT, QTest


def outcomes(lab):
    rows, model = lab.experiment.data.validation, lab.experiment.history.latest
    return rows.labels, expit(rows.values @ model.weights + model.bias)


def test_the_plot_is_square_and_every_bin_has_a_row(lab):
    page = lab.go("bins")
    corner = page.chart.position(1, 1) - page.chart.position(0, 0)
    assert corner.x() == pytest.approx(-corner.y())
    assert [row[1] for row in lab.rows("table")] == ["0", "0", "64", "0", "0"]
    assert (lab.rows("table")[0][4], len(page.dots.dots.x)) == ("no cases", 1)
    lab.type("bins", "10")
    assert lab.rows("table")[5][:2] == ["[0.5, 0.6)", "64"]


def test_the_five_case_example_is_one_click_away(lab):
    page = lab.go("bins")
    lab.click("five_cases")
    assert lab.rows("table")[4] == ["[0.8, 1]", "5", "0.800", "3", "0.600", "0.23 to 0.88"]
    assert (page.dots.dots.x[0], page.dots.dots.y[0]) == pytest.approx((0.8, 0.6))
    assert "cannot settle" in page.detail.toPlainText()


def test_a_dot_and_its_row_select_each_other_and_show_the_cases(lab):
    page = lab.train().go("bins")
    y, p = outcomes(lab)
    dot = (page.dots.dots.x[1], page.dots.dots.y[1])
    lab.drag("chart", dot)
    inside = (p >= 0.2) & (p < 0.4)
    assert page.table.selectionModel().selectedRows()[0].row() == 1
    assert page.detail.toPlainText().count("Row") == inside.sum()
    assert page.members.ones.x == pytest.approx(p[inside & y])
    assert "[0.2, 0.4)" in page.chart.name_at(*dot)
    spot = page.table.visualRect(page.table.model().index(0, 1)).center()
    QTest.mouseClick(page.table.viewport(), LEFT, pos=spot)
    assert page.members.zeros.x == pytest.approx(p[(p < 0.2) & ~y])


def test_an_overconfident_copy_strays_from_its_bands_with_the_same_ranking(lab):
    lab.go("samples")
    lab.type("training_rows", "2000")
    lab.train(3).go("chance")
    honest, auc = int(lab.figure("outside")[0]), lab.figure("auc")
    lab.type("confidence", "4")
    lab.settle()
    assert int(lab.figure("outside")[0]) >= max(4, honest + 1)
    assert lab.figure("auc") == auc == f"{metrics.roc_auc_score(*outcomes(lab)):.3f}"


def test_the_brier_parts_add_up_on_screen(lab):
    lab.train().go("isotonic")
    brier, wrong, ranking, labels = (
        float(lab.figure(n)) for n in ("brier", "miscalibration", "discrimination", "uncertainty")
    )
    assert brier == pytest.approx(metrics.brier_score_loss(*outcomes(lab)), abs=5e-5)
    assert brier == pytest.approx(wrong - ranking + labels, abs=2e-4)
    assert (np.diff(lab.page.curve.y) >= 0).all()


def test_the_seal_opens_once_and_undo_neither_closes_nor_refreshes_it(lab, script):
    lab.train().go("decide")
    lab.drag("chart", (0.5, 0.5), (0.4, 0.5), (0.3, 0.5))
    lab.go("final")
    assert (lab.figure("looks"), {row[2] for row in lab.rows("table")}) == ("2", {"sealed"})
    script.answers = ["Not yet", "Open the seal"]
    lab.click("seal")
    assert lab.figure("state") == "Sealed"
    lab.click("seal")
    result = lab.rows("table")
    assert (lab.figure("state"), result[0][2], lab.part("seal").isEnabled()) == (
        "Opened",
        "64",
        False,
    )
    lab.key("Ctrl+Z")
    lab.key("Ctrl+Shift+Z")
    assert (lab.figure("state"), lab.rows("table"), lab.figure("looks")) == ("Spent", result, "2")


@pytest.mark.parametrize(
    ("rate", "factor", "words"),
    [
        (100, "0.5", "better here"),
        (0.001, "2", "better here"),
        (0.1, "5", "over-confident"),
        (0.1, "0.2", "under-confident"),
    ],
)
def test_only_a_copy_whose_loss_rose_is_called_over_or_under_confident(lab, rate, factor, words):
    lab.bench.set(Settings.rate.to(rate))
    lab.train().go("chance")
    before = float(lab.figure("loss"))
    lab.type("confidence", factor)
    assert words in lab.settle().note("loss")
    assert ("confident" in lab.note("loss")) == (float(lab.figure("loss")) > before)

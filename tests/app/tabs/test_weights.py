"""The best fit in the window: its button, its floor, its odds ratios and a new case."""

import csv
import io
import math
import threading

import pytest
import statsmodels.api as sm
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chancelab.page.rows_behind import RowsBehind
from chancelab.report.content.blocks import Table
from chancelab.report.content.contents import contents
from chancelab.report.content.pictures import pictures
from chancelab.report.output import report_file
from chancelab.widgets.grid import Grid
from chancelab_core.course.lessons import navigation
from chancelab_core.data.scenarios import scenario
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_text
from chancelab_core.importing.prepare import prepare
from chancelab_core.models import best_fit
from chancelab_core.saving import chancelab_file
from driver import LEFT


def students(**choices):
    """Spector and Mazzeo's, with the teaching method in words."""
    table = sm.datasets.spector.load_pandas().data
    table["PSI"] = table["PSI"].map({0: "old", 1: "new"})
    source = read_text(table.to_csv(index=False))
    return prepare(
        source, plan.guess(source, label="GRADE", split=plan.parse_split("100"), **choices)
    )


def bare(text):
    return "".join(filter(str.isprintable, text))


@pytest.fixture
def fitted(lab):
    lab.bench.edit(lambda experiment: experiment.with_data(students()))
    lab.go("weights")
    lab.click("fit")
    return lab.settle()


def test_the_page_gives_the_textbooks_table(fitted):
    rows = [[bare(cell) for cell in row] for row in fitted.rows("table")]
    assert rows[2] == ["PSI: new, against old", "", "10.79", "1.34 to 86.94", "2.3787"]
    assert rows[0][0::2] == ["GPA, each 0.1", f"{math.exp(0.28261):.2f}", "2.8261"]
    assert rows[3][-1] == "−13.0213"
    fitted.click("tests")
    assert fitted.rows("table")[2][-3:] == ["1.0646", "2.23", "0.0255"]
    fitted.part("table").selectRow(2)
    assert "10.79 times those with old" in bare(fitted.page.sentence.text())
    fitted.part("table").selectRow(1)
    assert "could be luck" in fitted.page.working.text()


def test_the_table_copies_as_numbers_and_is_in_the_report(fitted):
    fitted.click("copy")
    copied = list(csv.DictReader(io.StringIO(QApplication.clipboard().text()), delimiter="\t"))
    assert copied[2]["Column"] == "PSI: new, against old"
    assert float(copied[3]["Weight"]) == pytest.approx(-13.0213, abs=1e-4)
    assert float(copied[2]["95% to"]) == pytest.approx(86.94, abs=0.01)
    document = fitted.bench.document
    blocks = contents(document, dict(pictures(report_file.prepare(document))))
    assert any("1.34 to 86.94" in row for b in blocks if isinstance(b, Table) for row in b.rows)


def test_a_new_case_is_given_by_category_and_in_units(fitted):
    fitted.click("new_case")
    fitted.type_in_cell("terms", 0, 2, "4")
    fitted.type_in_cell("terms", 1, 2, "21")
    grid = fitted.part("terms")
    assert grid.texts()[3][1:3] == ["reference", "old"]
    grid.edit(index := grid.model().index(2, 2))
    box = grid.indexWidget(index)
    fitted.choose(box, "new")
    z = -13.0213 + 4 * 2.8261 + 21 * 0.09516 + 2.3787
    assert float(fitted.figure("p")) == pytest.approx(1 / (1 + math.exp(-z)), abs=6e-4)
    fitted.menu("Reset the model")
    assert fitted.figure("p") == "0.500"


def test_updates_wait_for_a_reset_and_then_say_whether_they_have_arrived(fitted, tmp_path):
    chancelab_file.save(fitted.bench.document, tmp_path / "a.chancelab")
    assert chancelab_file.load(tmp_path / "a.chancelab").experiment.is_fitted
    page = fitted.go("train")
    fitted.train()
    assert "Reset starts the updates from zero" in fitted.notice
    fitted.click("reset")
    fitted.train()
    assert page.curves.floor.y.tolist() == pytest.approx([12.8896 / 32] * 2, abs=1e-5)
    assert "not at the best fit yet" in page.record.note.text()
    fitted.bench.set(Settings.rate.to(3))
    fitted.train(2)
    assert "have arrived" in page.record.note.text()


def test_separated_rows_get_a_warning_and_no_interval(lab):
    lab.bench.edit(lambda e: e.with_data(synthetic(scenario("separable"))).fitted())
    page = lab.go("weights")
    assert "no finite best fit" in page.warnings.text() and "do not settle" in page.sentence.text()
    assert {row[3] for row in lab.rows("table")[:2]} == {"–"}


def test_the_fit_runs_in_the_worker_and_can_be_cancelled(lab, monkeypatch):
    def endless(_, progress):
        assert threading.current_thread() is not threading.main_thread()
        while True:
            progress(0)

    monkeypatch.setattr(best_fit, "find", endless)
    lab.key("F7")
    assert lab.bench.job
    lab.key("Esc")
    assert (lab.bench.job, lab.experiment.model.is_untrained) == (None, True)


@pytest.mark.usefixtures("released_lessons")
def test_a_lesson_keeps_to_its_updates(lab):
    lab.bench.move(lambda document: navigation.go(document, "project", 0))
    lab.key("F7")
    assert not lab.settle().experiment.is_fitted and lab.notice


def test_a_pin_survives_leaving_a_column_out(fitted, tmp_path):
    fitted.bench.edit(lambda e: e.with_pin().with_data(students(features=["GPA"])).fitted())
    fitted.go("compare")
    fitted.click("judge", "Training rows")
    assert fitted.rows("table")[4][1] == f"{12.8896 / 32:.3f}" != fitted.rows("table")[1][1]
    chancelab_file.save(fitted.bench.document, tmp_path / "a.chancelab")
    assert (
        chancelab_file.load(tmp_path / "a.chancelab").experiment.pinned.data.input_names[1]
        == "TUCE"
    )


def test_other_samples_of_a_table_are_drawn_from_its_rows(fitted):
    fitted.go("samples")
    fitted.click("show_others")
    low, _, high = fitted.settle().rows("weights")[0][2].replace("−", "-").split()
    assert float(low) < 2.8261 < float(high)


def test_a_dot_on_the_training_chart_opens_its_row(fitted):
    chart, rows = fitted.go("train").surface, fitted.experiment.data.training
    spot = chart.position(float(chart.dots.x[0]), float(chart.dots.y[0])).toPoint()
    QTest.mouseDClick(chart, LEFT, pos=spot)
    dialog = fitted.window.findChild(RowsBehind)
    (shown,) = dialog.findChild(Grid).texts()[1:]
    assert float(shown[1]) == rows.values[rows.lines == int(shown[0]), 0] == chart.dots.x[0]
    dialog.reject()


def test_an_axis_of_categories_draws_only_the_two_that_it_names(lab):
    text = "dept,score,got in\n" + "".join(
        f"{'AABC'[i % 4]},{i % 7}.5,{int(i % 5 < 2)}\n" for i in range(80)
    )
    source = read_text(text)
    data = prepare(source, plan.guess(source, split=plan.parse_split("100")))
    lab.bench.edit(lambda e: e.with_data(data).fitted().set(Settings.up.to(2)))
    page = lab.go("train")
    assert len(page.surface.dots.x) == 60
    assert "20 in other categories are not drawn" in page.beliefs.note.text()

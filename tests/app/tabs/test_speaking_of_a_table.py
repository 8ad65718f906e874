"""The pages use a table's own names, open its rows, and say when their scores flatter."""

import re
from dataclasses import replace
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QGraphicsTextItem,
    QGraphicsView,
    QLabel,
    QTextEdit,
    QWidget,
)

import chancelab_resources
from chancelab.page import catalogue
from chancelab.page.prompts import prompts
from chancelab.widgets.grid import Grid
from chancelab_core.course.lessons import navigation
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.samples import load_sample
from driver import LEFT

SCORED = ["bins", "chance", "isotonic", "decide", "sweep", "capacity", "population"]


def use(lab, data):
    changes = Settings.rate.to(0.5), Settings.threshold.to(0.2)
    lab.bench.edit(lambda experiment: experiment.with_data(data).set(*changes).trained(100))


def all_training(data):
    return replace(data, validation=data.training, sealed=data.sealed.take(np.arange(0)))


def said(lab):
    """All that the page and the panel show, or tell a screen reader."""
    texts = []
    for root in (lab.page, lab.window.workspace.panel):
        for widget in filter(QWidget.isVisible, root.findChildren(QWidget)):
            texts += [widget.toolTip(), widget.accessibleDescription()]
            if isinstance(widget, QLabel | QAbstractButton):
                texts.append(widget.text())
            elif isinstance(widget, QTextEdit):
                texts.append(widget.toHtml())
            elif isinstance(widget, Grid):
                texts += [text for row in widget.texts()[:20] for text in row]
            elif isinstance(widget, QGraphicsView):
                items = widget.scene().items()
                texts += [one.toHtml() for one in items if isinstance(one, QGraphicsTextItem)]
    plain = (QTextDocumentFragment.fromHtml(text).toPlainText() for text in texts)
    return "\n".join(plain).replace("\xa0", " ")


def opened():
    QApplication.processEvents()
    return QApplication.activeModalWidget()


def closed_after_reading():
    dialog = opened()
    rows = dialog.rows.texts()[1:]
    QTest.keyClick(dialog, Qt.Key.Key_Escape)
    assert not opened()
    return rows


def test_no_page_says_label_1_or_speaks_of_patients_over_a_table(lab):
    use(lab, load_sample("hearts"))
    for key in [*SCORED, "final", "naive", "splits"]:
        lab.go(key)
        assert not re.findall(
            r"(?i)label [01]|x[1₁]|cough|patient|symptom|flatter the", said(lab)
        ), key
    for key in ("bins", "isotonic", "decide", "sweep", "population", "naive"):
        lab.go(key)
        assert "heart_attack = yes" in said(lab), key


def test_every_prompt_fits_a_table_and_leaves_no_place_unfilled():
    table = load_sample("penguins")
    for entry in catalogue.pages().values():
        for data in (table, all_training(table)):
            text = " ".join(prompts(entry, Experiment.start(data)))
            assert not re.findall(r"[{}]|label [01]|cough|patient|symptom|scenario|the truth", text)
        assert "{" not in " ".join(prompts(entry, Experiment.start()))
    assert "cough" in prompts(catalogue.pages()["naive"], Experiment.start())[2]


def test_when_every_row_trains_each_page_says_once_that_it_flatters(lab):
    use(lab, all_training(load_sample("penguins")))
    for key in SCORED:
        lab.go(key)
        assert said(lab).count("flatter") == 1 and "validation" not in said(lab).lower(), key
    assert "Every row trains" in lab.go("final").idle.text()


def test_a_cell_opens_the_files_own_rows_which_sort_and_copy(lab):
    use(lab, load_sample("strikes"))
    matrix = lab.go("decide").matrix
    QTest.keyClick(matrix.cells["fn"], Qt.Key.Key_Return)
    dialog = opened()
    assert dialog.heading.text() == "At threshold 0.2: misses (FN)" and len(lab.page.rings.x)
    lab.choose(dialog.sort, "speed_knots")
    lab.click(dialog.descending)
    lab.click(dialog.copy)
    copied = pd.read_csv(StringIO(QApplication.clipboard().text()), sep="\t", index_col="Line")
    source = pd.read_csv(chancelab_resources.path("samples/strikes.csv"))
    names = ["size", "speed_knots", "phase", "outcome"]
    assert copied[names].values.tolist() == source.loc[copied.index - 2, names].values.tolist()
    assert copied.speed_knots.is_monotonic_decreasing
    assert set(copied.outcome) == {"damaged"} and (copied["Estimate p"] < 0.2).all()
    assert len(closed_after_reading()) == len(copied) == int(matrix.counts["fn"].text())


@pytest.mark.parametrize(("key", "counts"), [("bins", 1), ("chance", 1), ("isotonic", 2)])
def test_a_row_of_counts_opens_as_many_rows(lab, key, counts):
    table = lab.train().go(key).table
    table.setCurrentIndex(table.model().index(1, 0))
    QTest.keyClick(table, Qt.Key.Key_Return)
    assert len(closed_after_reading()) == int(lab.rows("table")[1][counts])


def test_a_double_click_opens_a_bin_or_a_single_case(lab):
    page = lab.train().go("bins")
    dots = page.dots.dots
    QTest.mouseDClick(page.chart, LEFT, pos=page.chart.position(dots.x[1], dots.y[1]).toPoint())
    assert len(closed_after_reading()) == int(lab.rows("table")[page.dots.places[1]][1])
    page = lab.go("decide")
    x, y = page.dots.ones.x[0], page.dots.ones.y[0]
    QTest.mouseDClick(page.chart, LEFT, pos=page.chart.position(x, y).toPoint())
    ((*_, label, p),) = closed_after_reading()
    assert (label, float(p)) == ("1", pytest.approx(x, abs=5e-4))


def test_no_rows_open_for_an_empty_cell_or_under_a_lessons_cover(released_lessons, lab):
    QTest.keyClick(lab.go("decide").matrix.cells["fn"], Qt.Key.Key_Return)
    assert not opened() and "no rows" in lab.notice
    lab.bench.move(lambda document: navigation.go(document, "calibration", 2))
    page = lab.go("bins")
    assert not page.table.isVisible()
    lab.click(page.rows)
    assert not opened() and "answered" in lab.notice

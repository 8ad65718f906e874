"""What Qt hands to a screen reader. macOS skips any widget whose role is Client or Border."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest

from chancelab.charts import chart as chart_module
from chancelab.charts.chart import Chart
from chancelab.page import catalogue
from chancelab_core.experiment.settings import Settings

Role, Text = QAccessible.Role, QAccessible.Text


def static_texts(widget):
    """In reading order. A static text's value is its name."""

    def walk(element):
        if not element.state().invisible:
            if element.role() == Role.StaticText:
                yield element.text(Text.Name)
            for place in range(element.childCount()):
                yield from walk(element.child(place))

    return list(walk(QAccessible.queryAccessibleInterface(widget)))


@pytest.fixture
def announced(monkeypatch):
    said, announce = [], chart_module.announce
    monkeypatch.setattr(chart_module, "announce", lambda w, t: (said.append(t), announce(w, t)))
    return said


def test_every_chart_is_a_graphic_with_a_name_and_a_description(lab):
    lab.train()
    for key in catalogue.pages():
        for chart in filter(Chart.isVisible, lab.go(key).findChildren(Chart)):
            element = QAccessible.queryAccessibleInterface(chart)
            assert element.role() == Role.Graphic, key
            assert element.text(Text.Name) and element.text(Text.Description), key


def test_a_figure_reads_as_its_title_and_its_present_value(lab):
    lab.go("train")
    assert static_texts(lab.part("training_loss"))[:2] == ["Training loss", "0.693"]
    lab.train()
    assert static_texts(lab.part("training_loss"))[:2] == ["Training loss", "0.388"]


def test_the_header_reads_as_the_present_model_also_after_the_pages_are_rebuilt(lab):
    (untrained,) = static_texts(lab.window.workspace.model_summary)
    lab.train().window.prefer(colours="dark")
    strip = lab.settle().window.workspace.model_summary
    assert static_texts(strip) == [strip.text()] != [untrained]


def test_the_name_that_a_cover_shows_does_not_give_the_model_away(lab):
    assert lab.train().window.workspace.model_summary.accessibleName() == "Data and accepted model"


def test_a_move_by_arrow_key_is_announced_but_a_drag_is_not(lab, announced):
    lab.train().go("decide")
    QTest.keyClick(lab.part("chart"), Qt.Key.Key_Right)
    lab.drag("chart", (0.3, 0.5), (0.2, 0.5))
    (sentence,) = announced
    assert sentence.startswith("At threshold 0.51, ")


def test_a_key_that_moves_nothing_is_not_announced(lab, announced):
    lab.train().bench.set(Settings.threshold.to(1.0))
    QTest.keyClick(lab.go("decide").parts["chart"], Qt.Key.Key_Right)
    assert announced == []


READ_AND_QUIT = """
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible
from chancelab.shell import application

app = application.headless()
window = application.new_window()
window.show()
for colours in ("dark", "light"):
    for widget in app.allWidgets():
        QAccessible.queryAccessibleInterface(widget).role()
    window.prefer(colours=colours)
QTimer.singleShot(0, window.close)
raise SystemExit(app.exec())
"""


def test_the_lab_ends_cleanly_after_being_read(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANCELAB_HOME", str(tmp_path))
    result = subprocess.run([sys.executable, "-c", READ_AND_QUIT], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")

"""What Qt hands to a screen reader. macOS skips any widget whose role is Client or Border."""

import re
import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication

from chancelab.charts.chart import Chart
from chancelab.page import catalogue
from chancelab.widgets import speech, tab_order
from chancelab.widgets.text import words_of
from chancelab_core.counting.bayes import CLERKS
from chancelab_core.course.lessons import navigation
from chancelab_core.experiment.settings import Settings

Role, Text, Key = QAccessible.Role, QAccessible.Text, Qt.Key
CONTROLS = {
    *(Role.Button, Role.ButtonMenu, Role.CheckBox, Role.RadioButton, Role.ComboBox),
    *(Role.EditableText, Role.Slider, Role.Table, Role.Graphic, Role.PageTab, Role.ProgressBar),
}
MARKUP = re.compile(r"</?(qt|b|br|p|span|a|sub|sup|table|td)\b[^>]*>|&\w+;|\*\*|\{\w+\}")


def tree(widget):
    """In reading order, without what is invisible or inside a control."""

    def walk(element):
        if not element.state().invisible:
            yield element
            for place in range(0 if element.role() in CONTROLS else element.childCount()):
                yield from walk(element.child(place))

    return list(walk(QAccessible.queryAccessibleInterface(widget)))


def static_texts(widget):
    """A static text's value is its name."""
    return [one.text(Text.Name) for one in tree(widget) if one.role() == Role.StaticText]


def faults(window):
    found, stops = [], set(tab_order.stops(window))
    for element in tree(window):
        widget, name = element.object(), element.text(Text.Name)
        told = f"{name} {element.text(Text.Description)}"
        if MARKUP.search(told):
            found.append(("markup", told))
        if element.role() in CONTROLS or widget in stops:
            if not re.search(r"\w", name):
                found.append(("no name", widget))
            if re.search("[▲●\u2060]", told):
                found.append(("marks", told))
        if isinstance(widget, QAbstractButton) and widget.isEnabled() and "(F8)" not in told:
            alike = widget.group().buttons() if widget.group() else [widget]
            if stops.isdisjoint(alike):
                found.append(("needs a mouse", name))
    return found


@pytest.fixture
def heard(monkeypatch, qapp):
    """Gives what was said since it was last called."""
    said = []
    monkeypatch.setattr(speech, "listening", lambda: True)
    monkeypatch.setattr(speech, "deliver", said.append)
    monkeypatch.setattr(speech, "_ON_AT_SPI", False)

    def since():
        while speech.voice().isActive():
            QTest.qWait(10)
        words, said[:] = " ".join(said), []
        return words

    yield since
    since()


def press(*keys):
    for key in keys:
        QTest.keyClick(QApplication.focusWidget(), key)
        QApplication.processEvents()


def at_step(lab, place):
    lab.key("Ctrl+L")
    lab.bench.move(lambda document: navigation.go(document, "chance", place))
    return lab.settle()


def test_on_every_page_controls_are_named_and_reached_and_no_markup_is_read(lab):
    lab.train()
    found = {key: faults(lab.go(key).window()) for key in catalogue.pages()}
    assert {key: some for key, some in found.items() if some} == {}


def test_so_it_is_in_the_contents_each_step_the_recap_and_practice(heard, lab):
    lab.key("Ctrl+L")
    assert faults(lab.settle().window) == []
    press(Key.Key_Space)
    guide = lab.window.workspace.panel.guide
    for _ in range(7):
        assert faults(lab.settle().window) == []
        heard()
        lab.click(guide.next)
    assert "Some steps are left." in heard()
    assert faults(lab.settle().window) == []
    lab.menu("Practice…")
    dialog = QApplication.activeModalWidget()
    assert faults(dialog) == []
    QTest.keyClick(dialog.focusWidget(), Key.Key_Return)
    assert faults(dialog) == []
    said = heard()
    assert speech.speakable(words_of(dialog.problem.ask)) in said
    assert "Some steps are left." not in said
    dialog.reject()


def test_a_step_is_read_whole_and_then_only_what_is_new(heard, lab):
    at_step(lab, 0)
    assert heard().startswith(
        "Chance and action, 1 of 7. A day at the help desk. A help desk gets 100 requests a day. "
        "Some are urgent: “The phones are dead!” The rest are routine, and can wait: “I need a new "
        "chair.” Press Another day a few times. "
        "Predict. How often will exactly 80 be urgent? A: On most days. B: "
    )
    press(Key.Key_Down, Key.Key_Return, Key.Key_Return)
    assert heard() == "That’s right. Your goal. Find out. Press 100 days."
    press(Key.Key_Space)
    assert "Done. Why. The exact chance of 80 is 9.9%. A chance is not a promise." in heard()


def test_a_covered_answer_is_neither_spoken_nor_in_the_tree_until_it_is_given(heard, lab):
    at_step(lab, 4)  # 7 false alarms at 1, and 5 misses at 5
    told = [one.text(kind) for one in tree(lab.window) for kind in (Text.Name, Text.Description)]
    assert "7 false alarms" in told
    assert "32" not in " ".join([heard(), *told])
    press(Key.Key_3, Key.Key_2, Key.Key_Return)
    assert "7 × 1 + 5 × 5 = 32." in heard()


def test_the_focus_leaves_a_chart_before_the_next_step_changes_it(heard, lab, qtbot):
    chart, guide = at_step(lab, 5).part("chart"), lab.window.workspace.panel.guide
    assert chart.hasFocus()
    lab.key("Alt+Right")
    assert guide.next.hasFocus() and chart.accessibleDescription().startswith("At threshold 0.2,")
    qtbot.waitUntil(lambda: chart.accessibleDescription().startswith("At threshold 0.1,"))


def test_a_steps_text_is_a_stop_that_gives_the_meanings_of_its_old_words(heard, lab):
    text = at_step(lab, 2).window.workspace.panel.guide.view.text
    assert text in tab_order.stops(lab.window)
    assert text.accessibleDescription().startswith("probability: A chance, written as a number")


def test_a_batch_says_its_result_and_a_cancel_says_that_there_is_none(heard, lab):
    lab.go("train")
    assert heard() == ""
    lab.window.activateWindow()
    lab.settle().part("batch").setFocus()
    press(Key.Key_Space)
    assert lab.settle().part("batch").hasFocus()
    assert "Training loss: 0.388." in heard()
    lab.bench.train(100)
    lab.bench.cancel()
    assert heard() == "Batch cancelled. The model is as it was, at update 100."


def test_a_held_key_says_only_where_it_ended(heard, lab):
    lab.go("draws")
    heard()
    for _ in range(5):
        lab.click("another_day")
    assert re.findall(r"on day (\d+)", heard()) == ["6"]


def test_choosing_a_clerk_by_arrow_key_says_which(heard, lab):
    chart = lab.go("bayes").parts["chart"]
    heard()
    for key, clerk in ((Key.Key_Right, CLERKS[1]), (Key.Key_Left, CLERKS[0])):
        QTest.keyClick(chart, key)
        assert heard() == f"{clerk}."


def test_a_field_stepped_by_key_says_its_value_and_a_slider_gives_the_real_one(heard, lab):
    part = lab.train().go("decide").parts["threshold"]
    heard()
    QTest.keyClick(part.focusProxy(), Key.Key_Up)
    assert heard().startswith("0.51. ")
    (slider,) = (one for one in tree(part) if one.role() == Role.Slider)
    assert slider.text(Text.Description) == "0.51"


def test_one_of_a_few_choices_is_a_radio_button(lab):
    roles = {one.role() for one in tree(lab.window.workspace.picker)[1:]}
    assert roles == {Role.RadioButton}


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


@pytest.mark.parametrize(("orca", "times"), [(False, 1), (True, 0)])
def test_a_move_is_said_once_and_left_to_orca_which_reads_a_new_description(
    heard, lab, monkeypatch, orca, times
):
    monkeypatch.setattr(speech, "_ON_AT_SPI", orca)
    lab.train().go("decide").parts["chart"].setFocus()
    heard()
    press(Key.Key_PageDown)
    said = heard()
    assert said.count("At threshold 0.4, ") == times
    assert f": {lab.figure('cost')}." in said


def test_a_key_that_moves_nothing_is_not_announced(heard, lab):
    lab.train().bench.set(Settings.threshold.to(1.0))
    chart = lab.go("decide").parts["chart"]
    heard()
    QTest.keyClick(chart, Key.Key_Right)
    assert heard() == ""


READ_AND_QUIT = """
from PySide6.QtCore import QTimer
from PySide6.QtGui import QAccessible
from chancelab.shell import application
from chancelab.widgets import speech

app = application.headless()
window = application.new_window()
window.show()
for colours in ("dark", "light"):
    for widget in app.allWidgets():
        QAccessible.queryAccessibleInterface(widget).role()
    window.prefer(colours=colours)
    speech.deliver(colours)
QTimer.singleShot(0, window.close)
raise SystemExit(app.exec())
"""


def test_the_lab_ends_cleanly_after_being_read(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANCELAB_HOME", str(tmp_path))
    result = subprocess.run([sys.executable, "-c", READ_AND_QUIT], capture_output=True, timeout=60)
    assert (result.returncode, result.stderr) == (0, b"")

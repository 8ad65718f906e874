"""Projector mode, a card shown alone, and a main chart that zooming cannot push away."""

import pytest
from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog

from chancelab.charts.chart import Chart
from chancelab.page import alone, catalogue
from chancelab.style import theme
from chancelab.widgets import keys
from chancelab.widgets.cards import Card
from chancelab.widgets.overlays import Cover, Veil
from chancelab_core.course.lessons import navigation

(PROJECTOR,) = keys.sequences("projector")
SCREENS = [(1024, 768), (1366, 768), (1920, 1080)]


def project(lab, size=(1366, 768)):
    lab.key(PROJECTOR)
    lab.settle().window.resize(*size)
    lab.qtbot.wait(250)
    return lab.settle()


def press(lab, key):
    lab.key(key)
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    return lab.settle().window.workspace


def charts(lab):
    return [one for one in lab.page.findChildren(Chart) if one.isVisible()]


def rows_in_view(lab, widget):
    viewport = lab.window.workspace.scroller.viewport()
    place = QRect(widget.mapTo(viewport, QPoint()), widget.size())
    return place.intersected(viewport.rect()).height()


def test_the_key_fills_the_screen_and_gives_back_the_size_the_menus_and_the_panel(lab):
    lab.window.resize(1300, 700)
    lab.settle()
    press(lab, PROJECTOR)
    assert lab.window.isFullScreen() and lab.window.menuBar().height() == 0
    assert not lab.window.workspace.panel.isVisible()
    press(lab, PROJECTOR)
    assert not lab.window.isFullScreen() and lab.window.size().toTuple() == (1300, 700)
    assert lab.window.menuBar().height() > 0 and lab.window.workspace.panel.isVisible()


def test_escape_cancels_a_batch_then_brings_the_page_back_then_leaves(lab):
    project(lab).go("train")
    press(lab, "F8")
    lab.bench.pace = 1
    lab.key("F6")
    assert lab.bench.job
    assert press(lab, "Esc").alone and lab.experiment.history.updates == 0
    assert not press(lab, "Esc").alone and lab.window.projector
    press(lab, "Esc")
    assert not lab.window.projector


@pytest.mark.parametrize("size", SCREENS)
def test_the_train_chart_has_half_of_a_projector_with_the_figures_above(lab, size):
    project(lab, size).go("train")
    assert rows_in_view(lab, lab.part("surface")) > size[1] / 2
    assert rows_in_view(lab, lab.part("training_loss")) == lab.part("training_loss").height()


@pytest.mark.parametrize("projected", [False, True])
@pytest.mark.parametrize("zoom", [1.15, 1.5, 2.0])
def test_zooming_leaves_every_main_chart_tall_and_in_view(lab, projected, zoom):
    share = 1 / 3 if zoom == 2 else 0.44
    lab.train()
    (project(lab) if projected else lab).window.prefer(zoom=zoom)
    for key in catalogue.pages():
        lab.go(key)
        for chart in charts(lab)[:1]:
            assert rows_in_view(lab, chart) >= share * lab.window.height(), key


@pytest.mark.parametrize("key", catalogue.pages())
def test_page_down_shows_each_card_alone_without_changing_anything(lab, key):
    project(lab.train()).go(key)
    count, before, seen = len(alone.on_show(lab.page)), lab.experiment, set()
    workspace = press(lab, "F8")
    for _ in range(count):
        subject, scroller = workspace.alone, workspace.scroller
        seen.add(alone.subjects(lab.page).index(subject))
        assert subject.width() > 1366 * 0.7 and rows_in_view(lab, subject) > 768 * 0.55
        assert scroller.verticalScrollBar().maximum() == 0
        assert scroller.horizontalScrollBar().maximum() == 0
        others = [one for one in lab.page.findChildren(Card) if not one.isAncestorOf(subject)]
        assert not any(one.isVisible() for one in others)
        workspace = press(lab, "PgDown")
    assert len(seen) == count
    assert not press(lab, "F8").alone and lab.experiment == before
    assert len(alone.on_show(lab.page)) == count


@pytest.mark.parametrize("size", SCREENS)
def test_the_train_chart_alone_is_large_and_trains(lab, size):
    project(lab, size).go("train")
    press(lab, "F8")
    assert charts(lab) == [lab.part("surface")]
    assert theme.font(12).pixelSize() >= size[1] / 30
    assert lab.figure("training_loss") == "0.693"
    lab.click("batch")
    assert lab.settle().window.workspace.alone and lab.figure("validation_loss") == "0.416"
    assert lab.part("batch").height() < size[1] / 15


def test_a_chart_chosen_from_its_menu_can_be_dragged_alone(lab):
    lab.train().go("decide")
    (entry,) = (one for one in charts(lab)[0].actions() if one.text() == "Show alone")
    entry.trigger()
    lab.settle()
    (name,) = (name for name, part in lab.page.parts.items() if part is charts(lab)[0])
    lab.drag(name, (0.5, 0.5), (0.3, 0.5))
    assert lab.window.workspace.alone
    assert lab.experiment.settings.threshold == pytest.approx(0.3, abs=0.011)


def test_the_corner_button_comes_with_the_pointer_and_works_both_ways(lab):
    lab.go("train")
    assert not lab.window.workspace.corner.isVisible()
    for shown in (True, False):
        QApplication.sendEvent(lab.page.record, QEvent(QEvent.Type.Enter))
        lab.click(lab.window.workspace.corner)
        assert (lab.settle().window.workspace.alone is lab.page.record) == shown


def test_the_key_takes_the_card_with_the_focus_in_the_view_that_was_chosen(lab):
    lab.train().go("train")
    lab.click(lab.page.view, "Weights")
    lab.part("weights").setFocus()
    assert press(lab, "F8").alone is lab.page.record
    assert lab.part("weights").isVisible()


def test_the_chosen_row_stays_chosen(lab):
    lab.train().go("bins")
    table = lab.page.table
    spot = table.visualRect(table.model().index(1, 0)).center()
    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    press(lab, "F8")
    assert [one.row() for one in lab.page.table.selectionModel().selectedRows()] == [1]


def test_another_tab_or_the_panel_brings_the_whole_page_back(lab):
    press(lab, "F8")
    workspace = press(lab, "Ctrl+2")
    assert (workspace.key, workspace.alone, theme.px(13)) == ("train", None, 13)
    press(lab, "F8")
    workspace = press(lab, "F9")
    assert workspace.panel.isVisible() and not workspace.alone


def test_a_cover_goes_with_a_part_that_is_set_aside(lab):
    part = lab.go("train").parts["model"]
    veil = Veil(part, Cover("", "Covered"))
    assert veil.cover.isVisible()
    Veil.set_aside(part)
    assert not veil.cover.isVisible()
    veil.lift(True)
    assert not part.isVisible()


def test_projector_mode_waits_for_an_open_dialog(lab):
    lab.go("decide")
    dialog = QDialog(lab.window)
    dialog.open()
    lab.window.set_projector(True)
    dialog.accept()
    lab.qtbot.waitUntil(lambda: lab.window.workspace.leave.isVisible())
    assert lab.window.isFullScreen() and lab.window.workspace.key == "decide"
    lab.click(lab.window.workspace.leave)
    assert not lab.window.isFullScreen()


def test_a_chart_alone_keeps_the_figures_that_its_drag_is_about(lab):
    lab.go("by_hand")
    project(lab)
    press(lab, Qt.Key.Key_F8)
    assert lab.window.workspace.alone.isAncestorOf(lab.part("rows"))
    assert lab.part("wrong").isVisible() and lab.part("loss").isVisible()
    lab.bench.move(lambda document: navigation.go(document, "threshold", 0))
    lab.settle()
    if not lab.window.workspace.alone:
        press(lab, Qt.Key.Key_F8)
    misses = lab.experiment.data.validation.labels.sum()
    assert lab.window.workspace.alone_bar.status.text() == f"Misses: {misses}. False alarms: 0."

"""Every page fits, can be read, and works without a mouse or without sight."""

import os
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QColor, QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QDialog,
    QLabel,
    QWidget,
)

from chancelab.charts.chart import Chart
from chancelab.lessons.padlock import Padlock
from chancelab.page import catalogue
from chancelab.style import theme
from chancelab.widgets import keys, tab_order
from chancelab.widgets.cards import Large
from chancelab_core.experiment.counting_examples import Bag, Clerks, TableExample
from chancelab_core.experiment.settings import Settings


def flaws(widget):
    """What is cut off or overlaps among a widget's descendants."""
    if isinstance(widget, QAbstractScrollArea | Chart):
        return
    children = [
        c
        for c in widget.children()
        if isinstance(c, QWidget) and c.isVisible() and not (c.isWindow() or isinstance(c, Padlock))
    ]
    for first, second in combinations(children, 2):
        if first.geometry().intersects(second.geometry()):
            yield f"{first} overlaps {second}"
    for child in children:
        if child.height() and not widget.rect().contains(child.geometry()):
            yield f"{child} sticks out of {widget}"
        if isinstance(child, Large):
            if child.fitted()[1] != child.text():
                yield f"“{child.text()}” is elided"
        elif isinstance(child, QLabel) and child.wordWrap():
            if child.heightForWidth(child.width()) > child.height():
                yield f"“{child.text()}” is cut off"
        elif (
            isinstance(child, QLabel | QAbstractButton)
            and child.text()
            and child.sizeHint().width() > child.width()
        ):
            yield f"“{child.text()}” is cut short"
        yield from flaws(child)


def busy(lab):
    lab.train(2)
    lab.bench.set(
        Settings.capacity.to(20),
        Settings.show_truth.to(True),
        Settings.show_others.to(True),
        Clerks.revealed.to(True),
        TableExample.given.to({"cough": "yes", "fever": "no"}),
        Bag.pairs.to(50),
    )
    return lab


@pytest.mark.parametrize("size", [(1024, 600), (1366, 700), (1920, 1080)])
@pytest.mark.parametrize("prepare", [lambda lab: lab, busy])
def test_every_page_fits_without_scrolling(lab, size, prepare):
    prepare(lab).window.resize(*size)
    lab.bench.show_view("page")
    scroller, found = lab.window.workspace.scroller, []
    for key in catalogue.pages():
        lab.go(key)
        hidden = scroller.horizontalScrollBar().maximum(), scroller.verticalScrollBar().maximum()
        found += [f"{key}: {flaw}" for flaw in flaws(scroller.widget())] + [
            f"{key} scrolls by {hidden}"
        ] * any(hidden)
    assert found == []
    assert lab.window.size().toTuple() == size


@pytest.mark.parametrize("enlarge", [lambda w: w.prefer(zoom=2.0), lambda w: w.set_projector(True)])
def test_enlarged_pages_scroll_rather_than_clip(lab, enlarge):
    enlarge(busy(lab).window)
    lab.settle().window.resize(1366, 720)  # the test's screen is smaller
    found = [
        f"{key}: {flaw}" for key in catalogue.pages() for flaw in flaws(lab.go(key).parentWidget())
    ]
    assert found == []
    assert (lab.window.width(), lab.window.workspace.panel.isVisible()) == (1366, False)


def test_a_small_window_offers_the_first_lesson_in_either_mode_and_then_folds_the_panel(lab):
    lab.window.resize(1024, 600)
    lab.window.prefer(guided=False)
    panel = lab.settle().window.workspace.panel
    assert panel.start.isVisible()
    assert not list(flaws(lab.page))
    lab.click(panel.explore)
    assert not panel.isVisible()


def test_a_small_window_keeps_the_panel_for_the_lessons(lab):
    lab.window.resize(1024, 600)
    lab.settle().key("Ctrl+L")
    panel = lab.settle().window.workspace.panel
    assert panel.isVisible()
    panel.guide.begin("loss")
    assert lab.settle() and panel.isVisible()


def test_the_pages_fit_at_one_and_a_half_times_the_scale():
    test = f"{__file__}::test_every_page_fits_without_scrolling[busy-size0]"
    environment = {**os.environ, "QT_SCALE_FACTOR": "1.5"}
    result = subprocess.run(
        [sys.executable, "-m", "pytest", "-q", test],
        env=environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert result.returncode == 0, result.stdout


def test_tab_reaches_every_control_and_each_has_a_name(lab):
    busy(lab)
    for key in catalogue.pages():
        page, workspace = lab.go(key), lab.window.workspace
        workspace.tabs.setFocus()
        reached = []
        for _ in list(tab_order.stops(workspace)):
            QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
            reached.append(QApplication.focusWidget())
        assert reached[-1] is workspace.tabs
        for widget in page.findChildren(QWidget):
            grouped = isinstance(widget, QAbstractButton) and widget.group()
            if (
                widget.isVisible()
                and widget.isEnabled()
                and widget.focusPolicy() & Qt.FocusPolicy.TabFocus
                and not widget.focusProxy()
            ):
                assert widget in reached or grouped, (key, widget)
                assert widget.accessibleName() or widget.text(), (key, widget)
            if (
                isinstance(widget, QAbstractButton)
                and widget.isVisible()
                and not widget.isEnabled()
            ):
                assert widget.toolTip(), (key, widget.text())
        for chart in page.findChildren(Chart):
            assert chart.accessibleDescription() or not chart.isVisible(), key


@pytest.mark.parametrize(
    ("key", "name"),
    [
        ("calculator", "chart"),
        ("loss", "chart"),
        ("decide", "chart"),
        ("sweep", "chart"),
        ("sweep", "roc"),
        ("capacity", "workload"),
        ("bayes", "chart"),
        ("splits", "chart"),
    ],
)
def test_whatever_can_be_dragged_moves_with_the_arrow_keys(lab, key, name):
    lab.train().bench.set(TableExample.use_rows.to(True))
    chart, before = lab.go(key).parts[name], lab.experiment
    sentence = chart.accessibleDescription()
    QTest.keyClick(chart, Qt.Key.Key_Up)
    assert lab.experiment != before
    assert chart.accessibleDescription() != sentence


def contrast(first, second):
    """The ratio as WCAG 2 defines it."""

    def luminance(name):
        parts = [
            c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4
            for c in QColor(name).getRgbF()[:3]
        ]
        return 0.2126 * parts[0] + 0.7152 * parts[1] + 0.0722 * parts[2] + 0.05

    return max(luminance(first), luminance(second)) / min(luminance(first), luminance(second))


@pytest.mark.parametrize("c", [theme.LIGHT, theme.DARK])
def test_text_has_a_contrast_of_at_least_four_and_a_half(c):
    for text in (c.ink, c.muted, c.accent, c.good, c.bad):
        for ground in (c.card, c.ground, c.wash, c.bad_wash, c.one_wash, c.zero_wash):
            assert contrast(text, ground) >= 4.5, (text, ground)
    assert contrast(c.on_accent, c.accent) >= 4.5


def test_the_colours_follow_the_system_and_the_work_stays(lab, monkeypatch):
    lab.train().go("decide")
    hints = QGuiApplication.styleHints()
    monkeypatch.setattr(type(hints), "colorScheme", lambda _: Qt.ColorScheme.Dark)
    hints.colorSchemeChanged.emit(Qt.ColorScheme.Dark)
    corner = lab.settle().window.workspace.scroller.mapTo(lab.window, QPoint(2, 2))
    assert (
        lab.window.grab(QRect(corner, corner)).toImage().pixelColor(0, 0).name()
        == theme.DARK.ground
    )
    assert lab.figure("loss") == "0.416"


def test_the_keys_for_tabs_zoom_and_projector(lab):
    for number, page in enumerate(["draws", "train", "bins", "decide", "bayes"], 1):
        lab.key(f"Ctrl+{number}")
        assert lab.window.workspace.key == page
    sizes = []
    (projector,) = keys.sequences("projector")
    for key in ("Ctrl++", "Ctrl+0", "Ctrl+-", "Ctrl+0", projector, projector):
        lab.key(key)
        sizes.append(lab.settle().page.font().pixelSize())
    assert sizes == [15, 13, 11, 13, 16, 13]


def test_a_change_of_colours_waits_for_an_open_dialog(lab):
    dialog, workspace = QDialog(lab.page), lab.window.workspace
    dialog.open()
    lab.window.prefer(colours="dark")
    assert lab.window.workspace is workspace
    dialog.accept()
    lab.qtbot.waitUntil(lambda: lab.window.workspace is not workspace)

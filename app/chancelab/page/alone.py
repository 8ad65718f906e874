"""One card, worked calculation or figure of a page, shown alone and large enough for the back row.

The page is built at the large scale. Here the rest is put away, and the controls are made small again.
"""

from collections.abc import Callable

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QLabel, QScrollArea, QTextEdit, QWidget

from chancelab.page import spotlight
from chancelab.page.base import Page
from chancelab.page.chart_room import main_chart, settle_layouts
from chancelab.style import theme
from chancelab.style.stylesheet import sheet_for
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box, Card, Figure
from chancelab.widgets.controls import Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.overlays import Veil

_WORKING = ("well", "formula", "working")
_LARGEST = "QLabel[role], QTextEdit[role] { font-size: %dpx; }"
_LINES, _SMALLEST_TEXT = 30, 12
"""The smallest text is a thirtieth of the window's height."""
_NARROWEST = 480
_CHART_SHARE, _WITH_FIGURES = 0.5, 0.55
"""Of the window's height: the least for a chart, and the least for figures to stay above it."""
_WIDE = 1.5
_FEWEST_FIGURES = 2
_ANY_SIZE = 2**24 - 1


def scale(room: QSize, zoom: float) -> float:
    fitting = min(room.height() / _LINES / _SMALLEST_TEXT, room.width() / _NARROWEST)
    return round(fitting * min(zoom, 1.3), 2)


def subjects(page: Page) -> list[QWidget]:
    """All that could be shown alone, in an order that a rebuilt page repeats. Figures come last."""
    found = [
        one
        for one in page.content.findChildren(QWidget)
        if one.window() is page.window() and (isinstance(one, Box) or _is_working(one))
    ]
    return sorted(found, key=page.is_headline)


def on_show(page: Page) -> list[QWidget]:
    """Not what a lesson has covered or taken away."""
    return [one for one in subjects(page) if one.isVisibleTo(page.window())]


def show(
    page: Page, subject: QWidget, scroller: QScrollArea, refresh: Callable[[], object]
) -> None:
    """The page's controls stay, and so do its first figures, as far as there is room."""
    window = page.window()
    figures = [] if page.is_headline(subject) else page.headline
    card = subject.parentWidget()
    bars = [page.control_bar]
    if card and _is_working(subject):
        bars += card.findChildren(Bar)
    for part in spotlight.all_but(page, {subject, *bars, page.flattery, *figures}):
        Veil.set_aside(part)
    page.fit(_ANY_SIZE)
    _enlarge(subject)
    for part in (*bars, *figures):
        _shrink(part)
    chart = main_chart(subject)
    beside = bool(chart) and window.width() > _WIDE * window.height()
    if page.is_headline(subject) or (beside and any(one.isVisibleTo(page) for one in figures)):
        page.place_figures("beside")
    for figure in figures:
        figure.enlarge(beside)
        figure.abridge(not beside)
        figure.value.set_size((34 if beside else 23) * theme.shrinkage())
    if chart and not any(grid.isVisibleTo(subject) for grid in subject.findChildren(Grid)):
        chart.setMinimumHeight(round(_CHART_SHARE * window.height()))
    refresh()  # some parts measure their text as they show it
    while beside and len(figures) > _FEWEST_FIGURES and share_that_fits(scroller) < 1:
        Veil.set_aside(figures.pop())
    fits = share_that_fits(scroller) == 1
    if not fits or (chart and not beside and chart.height() < _WITH_FIGURES * window.height()):
        for figure in figures:
            Veil.set_aside(figure)
        if figures:
            page.place_figures("above")  # or their empty column would keep its width


def share_that_fits(scroller: QScrollArea) -> float:
    """By how much to scale, for nothing to scroll but a long table's rows."""
    settle_layouts()
    across, down = scroller.horizontalScrollBar(), scroller.verticalScrollBar()
    shares = [_seen(across.pageStep(), across.maximum()), _seen(down.pageStep(), down.maximum())]
    for grid in scroller.findChildren(Grid):
        if grid.isVisibleTo(scroller):
            width = grid.viewport().width()
            shares.append(_seen(width, grid.horizontalHeader().length() - width))
            rows = min(grid.model().rowCount(), 5) * grid.verticalHeader().defaultSectionSize()
            shares.append(_seen(grid.viewport().height(), rows - grid.viewport().height()))
    return 1 if min(shares) == 1 else max(0.8, 0.97 * min(shares))


def _seen(shown: int, hidden: int) -> float:
    return shown / (shown + hidden) if hidden > 0 else 1


def _is_working(widget: QWidget) -> bool:
    return isinstance(widget, QLabel | QTextEdit) and widget.property("role") in _WORKING


def _enlarge(subject: QWidget) -> None:
    subject.setStyleSheet(sheet_for(theme.look()))
    subject.setMinimumWidth(1)
    if isinstance(subject, Figure):
        subject.enlarge(True)
        subject.value.set_size(100)
        if isinstance(layout := subject.layout(), QBoxLayout):
            layout.insertStretch(0, 1)
    elif _is_working(subject):
        subject.setStyleSheet(f"{subject.styleSheet()} {_LARGEST % theme.px(18)}")
        subject.setMaximumHeight(_ANY_SIZE)
        if (card := subject.parentWidget()) and isinstance(layout := card.layout(), QBoxLayout):
            layout.setStretchFactor(subject, 1000)
    if isinstance(subject, Card):
        subject.enlarge(False)
        _shrink(subject.note)
    for part in subject.findChildren(QWidget):
        if isinstance(part, Bar | Segmented) and not isinstance(part.parent(), Bar):
            _shrink(part)


def _shrink(part: QWidget) -> None:
    part.setStyleSheet(sheet_for(theme.look().around))
    for one in (part, *part.findChildren(QWidget)):
        fixed = one.minimumWidth() == one.maximumWidth()
        if one.minimumWidth() > 1 and not one.property("shrunk"):
            one.setProperty("shrunk", True)
            width = round(one.minimumWidth() * theme.shrinkage())
            (one.setFixedWidth if fixed else one.setMinimumWidth)(width)

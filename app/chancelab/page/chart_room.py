"""With large text, a page's main chart keeps its height and stays in view. The rest gives way."""

from PySide6.QtCore import QEvent, QPoint
from PySide6.QtWidgets import QApplication, QBoxLayout, QScrollArea, QWidget

from chancelab.charts.canvas import Canvas
from chancelab.page.base import Page
from chancelab.style import theme
from chancelab.widgets.grid import Grid

_SHARE = 0.45
"""Of the window's height."""
_EDGE, _MARGINS = 4, 28
_NARROW_CHART = 160


def main_chart(within: QWidget) -> Canvas | None:
    return next((one for one in within.findChildren(Canvas) if one.isVisibleTo(within)), None)


def give(page: Page, scroller: QScrollArea) -> None:
    """The figures lose their notes on a projector, then go under the cards. Last, the page scrolls."""
    chart, room = main_chart(page), scroller.viewport().height()
    settle_layouts()
    page.control_bar.setMinimumHeight(max(0, page.control_bar.heightForWidth(page.width())))
    if not chart:
        return
    least = min(round(_SHARE * page.window().height()), room - 2 * _EDGE)
    chart.setMinimumHeight(least)
    chart.setMaximumHeight(page.maximumHeight())
    for card in page.content.children():
        if isinstance(card, QWidget) and card.isAncestorOf(chart):
            card.setMinimumHeight(0)
    _pair_up(page, scroller.viewport().width() - _MARGINS)
    page.place_figures("above")
    for figure in page.headline:
        figure.abridge(theme.look().projector and not page.only)
    if _top(chart, scroller) + least > room and not page.only:
        page.place_figures("below")
        for figure in page.headline:
            figure.abridge(False)
    if _top(chart, scroller) + chart.height() > room:
        _cap(chart, max(least, room - _top(chart, scroller) - _EDGE))
    rules = page.bench.rules
    if not (rules and rules.now and rules.now.step.point):  # a lesson scrolls to its own control
        scroller.verticalScrollBar().setValue(_top(chart, scroller) + chart.height() - room)


def settle_layouts() -> None:
    """Lay everything out now. Each round carries a change one widget further out."""
    for _ in range(8):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _pair_up(page: Page, width: int) -> None:
    """The counts that a question needs stay beside its chart, which gets narrow to make room."""
    row = page.cards
    cards = [
        one for at in range(row.count()) if (item := row.itemAt(at)) and (one := item.widget())
    ]
    for card in cards:
        if usual := card.property("usual_width"):
            card.setMinimumWidth(usual)
    shown = [one for one in cards if one.isVisibleTo(page)]
    now = page.bench.rules.now if page.bench.rules and page.only else None
    stacked = len(shown) == 2 and row.direction() == row.Direction.TopToBottom
    if not (now and now.step.key and stacked):
        return
    if shown[1].findChild(Canvas) or any(
        one.isVisibleTo(page) for one in shown[1].findChildren(Grid)
    ):
        return  # these cannot be read at half the width
    least = [theme.px(_NARROW_CHART), shown[1].minimumSizeHint().width()]
    if sum(least) + row.spacing() <= width:
        row.setDirection(row.Direction.LeftToRight)
        for card, narrowest in zip(shown, least, strict=True):
            card.setProperty("usual_width", card.minimumWidth())
            card.setMinimumSize(narrowest, 0)


def _cap(chart: QWidget, height: int) -> None:
    """Beside a taller card, the spare room goes under the chart and not between the lines above."""
    chart.setMaximumHeight(height)
    card = chart.parentWidget()
    layout = card.layout() if card else None
    if isinstance(layout, QBoxLayout) and not chart.property("capped"):
        chart.setProperty("capped", True)
        for place in range(layout.count()):
            item = layout.itemAt(place)
            if item and isinstance(item.widget(), Canvas) and not layout.stretch(place):
                layout.setStretch(place, 1)
        layout.addStretch(0)


def _top(chart: QWidget, scroller: QScrollArea) -> int:
    settle_layouts()
    return chart.mapTo(scroller.viewport(), QPoint()).y() + scroller.verticalScrollBar().value()

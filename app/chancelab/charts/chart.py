"""A chart with fixed axes. It reports presses, drags and keys in its own units."""

from collections.abc import Callable
from html import escape
from typing import Any, TypeVar

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QFocusEvent,
    QFontMetrics,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QPixmap,
    QResizeEvent,
)
from PySide6.QtWidgets import QGraphicsTextItem, QSizePolicy, QToolTip

from chancelab.charts.axes import Span, Ticks, make_axis, round_ticks
from chancelab.charts.canvas import Canvas
from chancelab.charts.layers import Layer, Note, Points
from chancelab.charts.library import pg
from chancelab.style import theme
from chancelab.widgets.layout import row
from chancelab.widgets.text import Markup, announce, joined, markup, tip
from chancelab_core.support.translation import tr

_L = TypeVar("_L", bound=Layer)

Point = tuple[float, float]
UNIT: Span = (-0.04, 1.04)
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_SHORT = 36
"""The most letters of an entry in the key that is kept to one line."""
_ARROWS = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
    Qt.Key.Key_PageUp: (10, 0),
    Qt.Key.Key_PageDown: (-10, 0),
}


class Chart(Canvas):
    """A label with a picture is a graphic to screen readers, whereas macOS skips a plain widget."""

    pressed = Signal(float, float)
    dragged = Signal(float, float)
    """Where the pointer is while its button is down, starting with the press."""
    released = Signal()
    nudged = Signal(int, int)
    """Steps across and up, from the arrow keys: the keyboard's way of dragging."""

    def __init__(
        self,
        name: str,
        x_title: str = "",
        y_title: str = "",
        *,
        square: bool = False,
        axes: bool = True,
        cursor: Qt.CursorShape | None = None,
    ) -> None:
        super().__init__()
        self.setPixmap(QPixmap(1, 1))  # so that screen readers call it a graphic
        self.setAccessibleName(name)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setMouseTracking(True)
        if cursor:
            self.setCursor(cursor)
        self.layers: list[Layer] = []
        self.spans: tuple[Span, Span] = (UNIT, UNIT)
        self._square, self._by_keyboard = square, False
        self._titles = (x_title, y_title)
        self._ticks: tuple[Ticks | None, Ticks | None] = (None, None)
        self._key_text, self._corner = "", QSize(0, 0)
        self._open_rows: Callable[[Point | None], object] | None = None
        self._menu_at: Point | None = None
        self.view: Any = pg.GraphicsView(background=theme.colour("card"))
        self.view.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.view.setCacheMode(self.view.CacheModeFlag.CacheNone)  # it would only cost memory
        self.view.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.view.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        self._box = pg.ViewBox(enableMouse=False, enableMenu=False, defaultPadding=0)
        self._axes = [make_axis(side, self._box) for side in ("bottom", "left")] if axes else []
        self._key = QGraphicsTextItem()
        self._key.setFont(theme.font(12))
        self._key.setDefaultTextColor(theme.colour("muted"))
        self._key.document().setDocumentMargin(0)
        for item in (*self._axes, self._box, self._key):
            self.view.scene().addItem(item)
        self.setLayout(row(self.view, margin=2))

    def add(self, layer: _L, beneath: bool = False) -> _L:
        """Later layers are drawn over earlier ones, unless put beneath them all."""
        self.layers.append(layer)
        layer.attach(self._box, 0 if beneath else len(self.layers))
        return layer

    def frame(
        self, x: Span, y: Span, x_ticks: Ticks | None = None, y_ticks: Ticks | None = None
    ) -> None:
        """What the chart covers. Ticks that are not given fall on round numbers."""
        if ((x, y), (x_ticks, y_ticks)) != (self.spans, self._ticks):
            self.spans, self._ticks = (x, y), (x_ticks, y_ticks)
            self._arrange()

    def titles(self, x: str, y: str) -> None:
        if (x, y) != self._titles:
            self._titles = (x, y)
            self._arrange()

    def key(self, *entries: tuple[Markup, str]) -> None:
        """The legend above the chart: each mark with its meaning."""
        unbroken = [
            markup("{}&nbsp;{}", mark, words if len(words) > _SHORT else words.replace(" ", "\xa0"))
            for mark, words in entries
        ]
        if (text := joined(unbroken, " &nbsp;&nbsp; ")) != self._key_text:
            self._key_text = text
            self._key.setHtml(text)
            self._arrange()

    def keep_clear(self, corner: QSize) -> None:
        if corner != self._corner:
            self._corner = corner
            self._arrange()

    def describe(self, sentence: str) -> None:
        """What the chart now shows, for those who cannot see it."""
        self.setAccessibleDescription(sentence)

    def offer_rows(self, open_rows: Callable[[Point | None], object]) -> None:
        """It is called for a double click or from the menu with the point, and for Enter with None."""
        self._open_rows = open_rows
        action = QAction(tr("Show the &rows…"), self)
        action.triggered.connect(lambda: open_rows(self._menu_at))
        self.addAction(action)

    def position(self, x: float, y: float) -> QPointF:
        """Where a point of the chart lies in the widget."""
        area, ((left, right), (low, high)) = self._area(), self.spans
        across, up = (x - left) / (right - left), (y - low) / (high - low)
        return QPointF(area.left() + across * area.width(), area.bottom() - up * area.height())

    def nearest(
        self, dots: Points, x: float, y: float, reach: float = 12
    ) -> tuple[float, int] | None:
        """The distance in pixels to the nearest dot within reach, and its place."""
        area, ((left, right), (low, high)) = self._area(), self.spans
        found = dots.nearest(x, y, area.width() / (right - left), area.height() / (high - low))
        return found if found and found[0] <= theme.mark(reach) else None

    def name_at(self, x: float, y: float) -> str:
        named = [layer for layer in self.layers if isinstance(layer, Points)]
        hits = [
            (hit, dots.name) for dots in named if dots.name and (hit := self.nearest(dots, x, y))
        ]
        if not hits:
            return ""
        (_, place), name = min(hits, key=lambda found: found[0][0])
        return name(place)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(130))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(*self._pointed_at(event.position()))
            self.dragged.emit(*self._pointed_at(event.position()))

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if self._open_rows and event.button() == Qt.MouseButton.LeftButton:
            self._open_rows(self._pointed_at(event.position()))
        else:
            self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if event.buttons() & Qt.MouseButton.LeftButton:
            self.dragged.emit(*self._pointed_at(event.position()))
        else:
            name = tip(self.name_at(*self._pointed_at(event.position())))
            QToolTip.showText(event.globalPosition().toPoint(), name, self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if steps := _ARROWS.get(Qt.Key(event.key())):
            before = self.accessibleDescription()
            self.nudged.emit(*steps)
            # Neither Windows nor macOS is told when a description changes.
            if (sentence := self.accessibleDescription()) != before:
                announce(self, sentence)
        elif self._open_rows and event.key() in ENTER:
            self._open_rows(None)
        elif event.matches(QKeySequence.StandardKey.Copy):
            from chancelab.charts.exporting import copy

            copy(self)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        from chancelab.charts.exporting import show_menu

        by_mouse = event.reason() == event.Reason.Mouse
        self._menu_at = self._pointed_at(QPointF(event.pos())) if by_mouse else None
        show_menu(self, event.globalPos())

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._by_keyboard = event.reason() != Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.hasFocus() and self._by_keyboard:
            with QPainter(self) as painter:
                painter.setPen(QPen(theme.colour("accent"), 4))
                painter.drawRect(self.rect())

    def _area(self) -> QRectF:
        area: QRectF = self._box.geometry().translated(2, 2)
        return area

    def _pointed_at(self, spot: QPointF) -> Point:
        area, ((left, right), (low, high)) = self._area(), self.spans
        across = (spot.x() - area.left()) / area.width()
        up = (area.bottom() - spot.y()) / area.height()
        return left + min(max(across, 0), 1) * (right - left), low + min(max(up, 0), 1) * (
            high - low
        )

    def _arrange(self) -> None:
        """Place the key, the axes and the plot by hand, so that a square plot is truly square."""
        width, height = max(self.width() - 4, 120), max(self.height() - 4, 100)
        self._key.setTextWidth(max(width - self._corner.width(), width / 2))
        top = 4 + max(
            self._key.boundingRect().height() * bool(self._key_text), self._corner.height()
        )
        line = theme.px(17) if self._axes else 0
        below = line * (2 if self._titles[0] else 1) + 4
        y_ticks = self._ticks[1] or round_ticks(
            self.spans[1], (height - top - below) / theme.px(55)
        )
        widest = max(QFontMetrics(theme.font(12)).horizontalAdvance(text) for _, text in y_ticks)
        beside = (widest + 10 + line * bool(self._titles[1])) if self._axes else 0
        area = QRectF(beside, top, max(width - beside - 8, 20), max(height - top - below, 20))
        if self._square:
            side, centre = min(area.width(), area.height()), area.center()
            area = QRectF(centre.x() - side / 2, centre.y() - side / 2, side, side)
        self._box.setGeometry(area)
        self._box.setRange(xRange=self.spans[0], yRange=self.spans[1], padding=0)
        for layer in self.layers:
            if isinstance(layer, Note):
                layer.keep_inside()
        x_ticks = self._ticks[0] or round_ticks(self.spans[0], area.width() / theme.px(70))
        if self._square and self.spans[0] == self.spans[1]:
            x_ticks = y_ticks
        places = (
            QRectF(area.left(), area.bottom(), area.width(), below),
            QRectF(area.left() - beside, area.top(), beside, area.height()),
        )
        for axis, place, ticks, title in zip(
            self._axes, places, (x_ticks, y_ticks), self._titles, strict=False
        ):
            if axis.labelText != escape(title):
                axis.setLabel(escape(title))
            axis.setTicks([list(ticks)])
            if axis.orientation == "left":
                axis.setWidth(beside)
            else:
                axis.setHeight(below)
            axis.setGeometry(place)
            axis.resizeEvent()  # which centres a new title, even if the axis has not moved

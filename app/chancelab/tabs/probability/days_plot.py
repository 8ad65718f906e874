"""The days so far as a dot plot, with a dashed line that can be dragged."""

import math
from itertools import count

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QMouseEvent, QPainter, QPen
from PySide6.QtWidgets import QToolTip

from chancelab.charts.picture import Picture
from chancelab.style import theme
from chancelab.style.motion import Glide
from chancelab.widgets.text import announce, tip
from chancelab_core.experiment.daily_draws import CASES, Days
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr

_LEAST_SPAN, _MARGIN = 40, 8
_SPREAD = 12  # nearly every day lands within this of the first
_STEPS = {
    **dict.fromkeys((Qt.Key.Key_Left, Qt.Key.Key_Down), -1),
    **dict.fromkeys((Qt.Key.Key_Right, Qt.Key.Key_Up), 1),
    Qt.Key.Key_PageDown: -10,
    Qt.Key.Key_PageUp: 10,
}


def _round_ends(marks: list[float]) -> tuple[int, int]:
    return 10 * math.floor(min(marks) / 10), 10 * math.ceil(max(marks) / 10)


class DaysPlot(Picture):
    moved = Signal(float)
    """The count at which the line is wanted."""
    released = Signal()

    def __init__(self) -> None:
        super().__init__(tr("The days so far"))
        self.setMouseTracking(True)
        self.days = Days((), (1,))
        self.line: float | None = None
        self.line_text = self._title = ""
        self.truth: tuple[float, str] | None = None
        """A second, solid line with its words: the hidden chance, once it is revealed."""
        self._grip: tuple[float, float] | None = None
        """The ends of the axis when the drag began. The pointer is read against them."""
        self._ends = Glide(self, lambda _: self.update())
        self._ends.jump(np.array([0.0, CASES]))
        self._game: int | None = None
        self._kept: list[float] = []
        """What the axis has had to take in during this game."""
        self._fall = Glide(self, lambda _: self.update())
        self._fall.jump(1.0)

    def show_days(self, days: Days, title: str, held: bool, game: int | None = None) -> None:
        """While a slider or the line is `held`, the axis moves only to keep the line in sight.

        Throughout one `game` of guessing it holds still, and widens only if it must.
        """
        if days.number != self.days.number:
            self._fall.jump(0.0)
            self._fall.to(1.0)
        first, self.days, self._title = not self._title, days, title
        if game != self._game:
            self._game, self._kept = game, [days.count - _SPREAD, days.count + _SPREAD]
        if game is not None:
            marks = [*self._kept, *days.extremes, self.line or 0]
            self._kept = [max(min(marks), 0), min(max(marks), CASES)]
            (self._ends.jump if first else self._ends.to)(np.array(_round_ends(self._kept), float))
        elif (held or self._grip) and self.line is not None:
            low, high = self._ends.value
            start = min(max(low, self.line + _MARGIN - (high - low)), self.line - _MARGIN)
            start = min(max(start, 0), CASES - (high - low))
            self._ends.jump(np.array([start, start + high - low]))
        else:
            (self._ends.jump if first else self._ends.to)(self._fitting_ends())
        sideways = Qt.CursorShape.SizeHorCursor
        self.setCursor(Qt.CursorShape.ArrowCursor if self.line is None else sideways)
        self.update()

    @property
    def days_per_dot(self) -> int:
        """The least of 1, 2, 5, 10, … with which the tallest pile fits."""
        room = max(1, int(self._area().height() / self._pitch()))
        sizes = (size * 10**power for power in count() for size in (1, 2, 5))
        return int(next(size for size in sizes if max(self.days.tally) <= size * room))

    def position(self, x: float, y: float = 0) -> QPointF:
        """Of a count, so many dots above the axis."""
        area, (low, high) = self._area(), self._ends.value
        across = area.left() + area.width() * (x - low) / (high - low)
        return QPointF(across, area.bottom() - (y + 0.5) * self._pitch() - 2)

    def draw(self, painter: QPainter) -> None:
        painter.setFont(theme.font(13))
        self._draw_axis(painter)
        if self.truth:
            self._draw_line(painter, *self.truth, "good", Qt.PenStyle.SolidLine, 0)
        if self.line is not None:
            self._draw_line(painter, self.line, self.line_text, "accent", Qt.PenStyle.DashLine, 1)
        self._draw_dots(painter)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.line is not None:
            self._grip = tuple(self._ends.value)
            self.moved.emit(self._count_at(event))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        at = self._count_at(event)
        if self._grip:
            self.moved.emit(at)
        else:
            days = self.days.tally[at]
            text = counted("{count} day had {at}", "{count} days had {at}", days, at=at)
            QToolTip.showText(event.globalPosition().toPoint(), tip(text if days else ""), self)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._grip:
            self._grip = None
            self.released.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.line is not None and (step := _STEPS.get(Qt.Key(event.key()))):
            self.moved.emit(min(max(round(self.line) + step, 0), CASES))
            self.released.emit()
            announce(self, self.accessibleDescription())
        else:
            super().keyPressEvent(event)

    def _fitting_ends(self) -> np.ndarray:
        """Round numbers that take in every day and line."""
        marks = [*self.days.extremes, *([] if self.line is None else [self.line])]
        low, high = _round_ends(marks)
        span = max(high - low, _LEAST_SPAN)
        middle = sum(self.days.extremes) / 2 if self.line is None else self.line
        start = min(max(10 * round((middle - span / 2) / 10), high - span), low)
        start = min(max(start, 0), CASES - span)
        return np.array([start, start + span], dtype=float)

    def _area(self) -> QRectF:
        side = theme.px(16)
        return QRectF(self.rect()).adjusted(side, theme.px(46), -side, -theme.px(46))

    def _pitch(self) -> float:
        low, high = self._ends.value
        return float(min(self._area().width() / (high - low), theme.px(18)))

    def _count_at(self, event: QMouseEvent) -> int:
        area, (low, high) = self._area(), self._grip or self._ends.value
        at = low + (high - low) * (event.position().x() - area.left()) / area.width()
        return min(max(round(float(at)), 0), CASES)

    def _write(self, painter: QPainter, text: str, x: float, top: float, colour: str) -> None:
        """Centred on x, as far as the edges allow."""
        metrics = QFontMetrics(painter.font())
        text = metrics.elidedText(text, Qt.TextElideMode.ElideMiddle, self.width() - 6)
        width = metrics.horizontalAdvance(text)
        left = min(max(x - width / 2, 3), self.width() - width - 3)
        painter.setPen(theme.colour(colour))
        painter.drawText(QPointF(left, top + metrics.ascent()), text)

    def _draw_axis(self, painter: QPainter) -> None:
        area, (low, high) = self._area(), self._ends.value
        step = 10 if area.width() * 10 / (high - low) > theme.px(34) else 20
        for tick in range(step * math.ceil(low / step), int(high) + 1, step):
            x = self.position(tick).x()
            painter.setPen(QPen(theme.colour("edge"), 1))
            painter.drawLine(QPointF(x, area.bottom()), QPointF(x, area.bottom() + 4))
            self._write(painter, str(tick), x, area.bottom() + theme.px(6), "muted")
        painter.setPen(QPen(theme.colour("edge"), theme.mark(1.5)))
        painter.drawLine(area.bottomLeft(), area.bottomRight())
        self._write(painter, self._title, area.center().x(), area.bottom() + theme.px(26), "muted")
        size = self.days_per_dot
        key = counted("one dot is {count} day", "one dot is {count} days", size)
        truth_at_right = self.truth and self.position(self.truth[0]).x() > area.center().x()
        self._write(painter, key, 0 if truth_at_right else self.width(), 3, "muted")

    def _draw_line(
        self, painter: QPainter, at: float, text: str, colour: str, style: Qt.PenStyle, row: int
    ) -> None:
        x, top = self.position(at).x(), 3 + row * theme.px(19)
        painter.setPen(QPen(theme.colour(colour), theme.mark(1.6), style))
        painter.drawLine(QPointF(x, self._area().bottom()), QPointF(x, theme.px(42)))
        self._write(painter, text, x, top, colour)

    def _draw_dots(self, painter: QPainter) -> None:
        """A dot that is not full has the area of the days that it holds."""
        size, pitch, (low, high) = self.days_per_dot, self._pitch(), self._ends.value
        soft, accent = theme.colour("soft"), theme.colour("accent")
        painter.setPen(Qt.PenStyle.NoPen)
        for at, days in enumerate(self.days.tally):
            if not (days and low - 0.5 <= at <= high + 0.5):
                continue
            foot, dots = self.position(at), math.ceil(days / size)
            for level in range(dots):
                radius = 0.45 * pitch * math.sqrt(min(days / size - level, 1))
                y = foot.y() - level * pitch
                latest = at == self.days.count and level == dots - 1
                if latest:
                    y += (1 - self._fall.value) * (self._area().top() - y)
                painter.setBrush(accent if latest else soft)
                radius = max(radius, theme.mark(2.5 if latest else 1.5))
                painter.drawEllipse(QPointF(foot.x(), y), radius, radius)

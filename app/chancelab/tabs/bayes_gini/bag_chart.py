"""The bag itself, whose balls can be repainted with a click."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPen

from chancelab.charts.chart import Chart
from chancelab.charts.painted import Painted
from chancelab.style import theme
from chancelab_core.experiment.counting_examples import COLOURS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import listed, tr

_INSIDE = 0.62  # of the picture's side, which the balls fill


class BagChart(Chart):
    repainted = Signal(tuple)
    """The counts that a click asks for."""

    def __init__(self) -> None:
        cursor = Qt.CursorShape.PointingHandCursor
        super().__init__(tr("The bag"), square=True, axes=False, cursor=cursor)
        self._picture = self.add(Painted(self._paint))
        self.balls: list[int] = []
        """Each ball's colour. A repainted ball keeps its place."""
        self._paints: Sequence[int] = ()
        self.frame((0, 1), (0, 1))
        self.pressed.connect(self._press)

    def show_balls(self, counts: tuple[int, ...], paints: Sequence[int]) -> None:
        """A click gives a ball the next of the paints."""
        self._paints = paints
        if _counts(self.balls) != counts:
            self.balls = [colour for colour, count in enumerate(counts) for _ in range(count)]
        self._picture.repaint()
        held = [f"{COLOURS[at]}: {grouped(count)}" for at, count in enumerate(counts) if count]
        self.describe(listed(held) if held else tr("The bag is empty. Put in some balls."))

    def centre(self, place: int) -> tuple[float, float]:
        """The balls lie in lines, from the bottom up."""
        line, along = divmod(place, self._per_line)
        length = min(self._per_line, len(self.balls) - line * self._per_line)
        return 0.5 + (along - (length - 1) / 2) * self._pitch, 0.1 + (line + 0.5) * self._pitch

    @property
    def _per_line(self) -> int:
        return max(4, math.ceil(math.sqrt(len(self.balls))))

    @property
    def _pitch(self) -> float:
        return _INSIDE / self._per_line

    def _press(self, x: float, y: float) -> None:
        for place, colour in enumerate(self.balls):
            if self._paints and math.dist(self.centre(place), (x, y)) < self._pitch / 2:
                later = (paint for paint in self._paints if paint > colour)
                self.balls[place] = next(later, self._paints[0])
                self.repainted.emit(_counts(self.balls))
                return

    def _paint(self, painter: QPainter) -> None:
        at = self.position
        sack = QPainterPath(at(0.3, 0.97))
        sack.lineTo(at(0.37, 0.85))
        sack.cubicTo(at(0.02, 0.78), at(0.03, 0.4), at(0.06, 0.2))
        sack.cubicTo(at(0.08, 0.02), at(0.2, 0.03), at(0.5, 0.03))
        sack.cubicTo(at(0.8, 0.03), at(0.92, 0.02), at(0.94, 0.2))
        sack.cubicTo(at(0.97, 0.4), at(0.98, 0.78), at(0.63, 0.85))
        sack.lineTo(at(0.7, 0.97))
        sack.closeSubpath()
        painter.setPen(QPen(theme.colour("edge"), theme.mark(2)))
        painter.setBrush(theme.colour("wash"))
        painter.drawPath(sack)
        painter.drawLine(at(0.37, 0.85), at(0.63, 0.85))
        radius = 0.44 * self._pitch * QRectF(at(0, 1), at(1, 0)).width()
        painter.setPen(QPen(theme.colour("muted"), theme.mark(1.5)))
        for place, colour in enumerate(self.balls):
            painter.setBrush(theme.colour(theme.BALLS[colour]))
            painter.drawEllipse(QPointF(at(*self.centre(place))), radius, radius)


def _counts(balls: list[int]) -> tuple[int, ...]:
    return tuple(map(balls.count, range(len(COLOURS))))

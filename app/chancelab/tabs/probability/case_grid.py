"""One day's hundred cases as tiles, which turn over when a new day comes."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF

from chancelab.charts.picture import Picture
from chancelab.style import theme
from chancelab.style.motion import Glide
from chancelab_core.support.translation import tr

_SIDE = 10
_TILE = QRectF(-0.46, -0.46, 0.92, 0.92)
_TRIANGLE = QPolygonF([QPointF(0, -0.23), QPointF(0.24, 0.19), QPointF(-0.24, 0.19)])
_WAVE = 0.5
"""How much of the turn has gone by when the last corner starts."""


class CaseGrid(Picture):
    def __init__(self) -> None:
        super().__init__(tr("The day’s cases"))
        self.labels: tuple[bool, ...] = ()
        self._before: tuple[bool, ...] = ()
        self._day = (0, 0)
        self._turn = Glide(self, lambda _: self.update())

    def show_day(self, day: tuple[int, int], labels: tuple[bool, ...]) -> None:
        """The tiles turn if `day`, a round and a number, is not the one on show."""
        if (day, labels) == (self._day, self.labels):
            return
        turns = bool(self.labels) and day != self._day
        self._before, self.labels, self._day = self.labels or labels, labels, day
        self._turn.jump(0.0 if turns else 1.0)
        self._turn.to(1.0)

    def draw(self, painter: QPainter) -> None:
        pitch = (min(self.width(), self.height()) - 4) / _SIDE
        left, top = (self.width() - (_SIDE - 1) * pitch) / 2, 2 + pitch / 2
        inks = [(theme.colour(f"{name}_wash"), theme.colour(name)) for name in ("zero", "one")]
        painter.setPen(Qt.PenStyle.NoPen)
        for place, (old, new) in enumerate(zip(self._before, self.labels, strict=True)):
            down, across = divmod(place, _SIDE)
            delay = _WAVE * (down + across) / (2 * _SIDE - 2)
            turned = min(max((self._turn.value - delay) / (1 - _WAVE), 0), 1)
            label = new if turned >= 0.5 else old
            painter.save()
            painter.translate(left + across * pitch, top + down * pitch)
            painter.scale(pitch * max(abs(math.cos(math.pi * turned)), 0.05), pitch)
            wash, ink = inks[label]
            painter.setBrush(wash)
            painter.drawRoundedRect(_TILE, 0.13, 0.13)
            painter.setBrush(ink)
            if label:
                painter.drawPolygon(_TRIANGLE)
            else:
                painter.drawEllipse(QPointF(), 0.2, 0.2)
            painter.restore()

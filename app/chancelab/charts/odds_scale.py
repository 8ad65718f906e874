"""Odds ratios as dots with their intervals, on a scale where × 5 and × 1/5 are equally far from 1."""

import math
from collections.abc import Sequence

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from chancelab.style import theme
from chancelab_core.classifiers.coefficients import Coefficient

_TICKS = ((1.5, 2), (2, 4), (3, 10), (5, 20), (10, 100), (30, 1000))
_MARGIN = 1.18


class OddsScale:
    def __init__(self, found: Sequence[Coefficient], colours: theme.Colours) -> None:
        """It takes in every odds ratio that the rows settle. An interval may run off its end."""
        rows = [one for one in found if one.term]
        settled = [one for one in rows if one.standard_error] or rows
        reach = max(abs(one.weight) * one.term.step for one in settled if one.term)
        near, far = next((pair for pair in _TICKS if math.log(pair[1]) >= reach), _TICKS[-1])
        self.ticks = [(1 / far, f"× 1/{far}"), (1 / near, f"× 1/{near}"), (1.0, "× 1")]
        self.ticks += [(near, f"× {near}"), (far, f"× {far}")]
        self._reach, self._colours = _MARGIN * math.log(far), colours

    def place(self, ratio: float, box: QRectF) -> float:
        share = math.log(min(max(ratio, 1e-9), 1e9)) / self._reach
        return box.center().x() + min(max(share, -1), 1) * (box.width() / 2 - 8)

    def paint_row(self, one: Coefficient, painter: QPainter, box: QRectF) -> None:
        colours = self._colours
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for ratio, _ in self.ticks:
            painter.setPen(QPen(QColor(colours.muted if ratio == 1 else colours.line), 1))
            x = self.place(ratio, box)
            painter.drawLine(QLineF(x, box.top(), x, box.bottom()))
        if one.term is None:
            return
        ratio, ends, y = (
            one.odds_ratio(one.term.step),
            one.interval(one.term.step),
            box.center().y(),
        )
        doubtful = bool(ends and ends[0] <= 1 <= ends[1]) or ratio == 1
        ink = QColor(colours.muted if doubtful else colours.one if ratio > 1 else colours.zero)
        ink = ink if ends or doubtful else QColor(colours.edge)
        radius = min(box.height() / 4, theme.px(7))
        if ends:
            painter.setPen(QPen(ink, radius / 2.2, c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(QLineF(self.place(ends[0], box), y, self.place(ends[1], box), y))
        painter.setPen(QPen(ink, 1.6))
        painter.setBrush(QColor(colours.card) if doubtful else ink)
        painter.drawEllipse(QPointF(self.place(ratio, box), y), radius, radius)

    def paint_axis(self, painter: QPainter, box: QRectF) -> None:
        painter.setPen(QColor(self._colours.muted))
        roomy = box.width() > 8 * painter.fontMetrics().horizontalAdvance(self.ticks[0][1])
        for ratio, text in self.ticks[:: 1 if roomy else 2]:
            spot = QRectF(self.place(ratio, box) - 50, box.top(), 100, box.height())
            painter.drawText(spot, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip, text)

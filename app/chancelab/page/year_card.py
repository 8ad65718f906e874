"""What a rule does in one kind of year: a mark for each case, against the capacity."""

import math

import numpy as np
from PySide6.QtCore import QEasingCurve
from PySide6.QtGui import QResizeEvent

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.style import theme
from chancelab.style.motion import Glide
from chancelab.widgets.cards import Card
from chancelab.widgets.text import Text, glyph, set_role
from chancelab.wording import debrief_words
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_ACROSS = 20
_MOST_MARKS = _ACROSS**2
_MILLISECONDS = 1_600


class YearChart(Chart):
    """Cases that are acted on fill it from the top, and misses from the bottom."""

    def __init__(self, name: str) -> None:
        super().__init__(name, axes=False)
        self.over = self.add(Areas("bad_wash"))
        self.kinds = [
            self.add(dots)
            for dots in (
                Dots("one", "t1", 15),
                Dots("zero", size=13),
                Dots("edge", size=5),
                Dots("one", "t1", 12, hollow=True),
            )
        ]
        self.face_down = self.add(Dots("soft", "s", size=14))
        self._limit = self.add(Curve("bad", 2, "dashed"))
        self._words = self.add(Note("bad", backed=True))
        self._shown: object = None
        self._ends, self._room = np.zeros(5), 0
        self._turning = Glide(self, self._draw)
        self._turning.setEasingCurve(QEasingCurve.Type.Linear)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw(self._turning.value or 0.0)

    def _draw(self, turned: float) -> None:
        """With so great a share of the cases face up."""
        ends = self._ends.clip(None, round(turned * self._ends[-1]))
        cell = self.position(1, -1) - self.position(0, 0)
        fitting = min(1, min(cell.x(), cell.y()) / theme.mark(self.kinds[0].size))
        stops = (*ends, self._ends[-1])
        for dots, start, end in zip((*self.kinds, self.face_down), stops, stops[1:], strict=False):
            down, across = np.divmod(np.arange(start, end), _ACROSS)
            dots.show(across, -down, sizes=dots.size * fitting)
        late = (divmod(place, _ACROSS) for place in range(self._room, int(ends[2])))
        self.over.show(*((x - 0.5, -y - 0.5, x + 0.5, 0.5 - y) for y, x in late))

    def show_year(self, matrix: Confusion, capacity: int | None, hidden: bool) -> None:
        """Hidden cases lie face down, and are turned over one after another."""
        if (matrix, capacity, hidden) == self._shown:
            return
        self._shown = matrix, capacity, hidden
        scale = min(1, _MOST_MARKS / matrix.total)
        self._ends = np.rint(scale * np.cumsum([0, matrix.tp, matrix.fp, matrix.tn, matrix.fn]))
        self._room = room = round(scale * (matrix.total if capacity is None else capacity))
        self.frame((-0.7, _ACROSS + 2.6), (0.3 - math.ceil(self._ends[-1] / _ACROSS), 0.7))
        if hidden:
            self._turning.jump(0.0)
        else:
            self._turning.to(1.0)
            self._turning.setDuration(_MILLISECONDS)
            self._draw(self._turning.value)
        height = 0.5 - room / _ACROSS
        self._limit.show_horizontal(None if capacity is None else height, (-0.5, _ACROSS + 1.8))
        self._words.show(
            "" if capacity is None else tr("capacity"), self.spans[0][1], height, (1, 0.5)
        )
        counts = (
            tr("caught: {count}", count=grouped(matrix.tp)),
            tr("false alarms: {count}", count=grouped(matrix.fp)),
            tr("cleared: {count}", count=grouped(matrix.tn)),
            tr("missed: {count}", count=grouped(matrix.fn)),
        )
        marks = (self.kinds[0].mark, self.kinds[1].mark, glyph("•", "edge"), glyph("△", "one"))
        key = (
            [(self.face_down.mark, tr("label still hidden"))]
            if hidden
            else [*zip(marks, counts, strict=True)]
        )
        self.key(*key)
        self.describe("; ".join(words for _, words in key))


class YearCard(Card):
    def __init__(self, title: str) -> None:
        self.chart, self.check, self.cost = (
            YearChart(title),
            Text(role="good"),
            Text(role="heading"),
        )
        super().__init__(title, self.cost, self.check, (self.chart, 1))
        self.setAccessibleName(title)

    def show_year(self, matrix: Confusion, costs: Costs, capacity: int | None) -> None:
        self.chart.show_year(matrix, capacity, hidden=False)
        over = capacity is not None and matrix.overflow(capacity)
        self.check.setText(debrief_words.check(matrix, capacity))
        set_role(self.check, "bad" if over else "good")
        self.cost.setText(debrief_words.price(matrix, costs, capacity))

    def show_hidden(self, cases: int, capacity: int | None) -> None:
        self.chart.show_year(Confusion(0, 0, 0, cases), capacity, hidden=True)
        self.check.setText(" ")
        self.cost.setText(tr("Cost {cost}", cost="?"))

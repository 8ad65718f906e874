"""The cases of one bin, set out large enough to count."""

import math

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent

from chancelab.charts import cases
from chancelab.charts.chart import ENTER, Chart
from chancelab.charts.layers import Dots, Note
from chancelab.charts.placing import drawn
from chancelab.style import theme
from chancelab.widgets.text import announce
from chancelab_core.metrics.calibration import Bin
from chancelab_core.support.arrays import Flags
from chancelab_core.support.number_format import counted, grouped, plain, share
from chancelab_core.support.translation import tr

_MOST = 200
_LARGEST = 90


def heading(one: Bin, invented: bool) -> str:
    mean = one.mean_probability
    if mean is None:
        return tr("No case is in this bin")
    if invented:
        return tr("The model gave each of these {estimate}", estimate=plain(mean))
    words = counted(
        "{count} case, with an estimate of {mean}",
        "{count} cases, with an average estimate of {mean}",
        one.count,
        mean=share(mean, 2),
    )
    return words if one.count <= _MOST else tr("{cases} ({most} drawn)", cases=words, most=_MOST)


class BinCases(Chart):
    flipped = Signal(int)
    """The place of a case whose label is to change."""

    def __init__(self) -> None:
        super().__init__(tr("The cases in the chosen bin, one by one"), axes=False)
        self.dots = cases.CaseDots(self)
        self._ring = self.add(Dots("accent", hollow=True))
        self.backs = self.add(Dots("muted", "s"))
        self._queries: list[Note] = []
        self._turned: set[int] | None = None
        """The cases that have been turned over, if they began face down."""
        self.labels: Flags = np.empty(0, dtype=bool)
        self._classes, self._columns, self._flipping = ("", ""), 1, False
        self._held: int | None = None
        self._counts = (0, 0)
        self.pressed.connect(self._press)
        self.nudged.connect(self._nudge)

    def show_cases(
        self, labels: Flags, classes: tuple[str, str], flipping: bool, face_down: bool = False
    ) -> None:
        self.labels, self._classes = labels[drawn(labels, _MOST)], classes
        self._flipping = flipping or face_down
        self._turned = (self._turned or set()) if face_down else None
        self._counts = int(labels.sum()), int((~labels).sum())
        if self._flipping:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()
            self._held = None
        self.key(*self.dots.key(classes))
        self._set_out()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._set_out()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._held is not None and event.key() in (*ENTER, Qt.Key.Key_Space):
            self._take(self._held)
        else:
            super().keyPressEvent(event)

    def _set_out(self) -> None:
        """In lines of five or ten, with one unit of the chart from each case to the next."""
        count = len(self.labels)
        self._columns = columns = 5 if count <= 25 else 10 if count <= 100 else 20
        lines = max(1, math.ceil(count / columns))
        width, height = max(self.width() - 12, 20), max(self.height() - theme.px(30), 20)
        pitch = min(width / columns, height / lines, theme.px(_LARGEST * 1.6))
        across, up = width / pitch / 2, height / pitch / 2
        self.frame((-across, across), (-up, up))
        line, column = np.divmod(np.arange(count), columns)
        x, y = column - (columns - 1) / 2, (lines - 1) / 2 - line
        size = max(4, round(0.56 * pitch / theme.mark(1)))
        self.dots.zeros.size, self.dots.ones.size, self._ring.size = size, 1.2 * size, 1.6 * size
        down = [at for at in range(count) if self._turned is not None and at not in self._turned]
        seen = np.delete(self.labels, down)
        self.dots.show(
            np.delete(x, down), np.delete(y, down), seen, lambda at: self._classes[int(seen[at])]
        )
        self.backs.size = 1.3 * size
        self.backs.show(x[down], y[down])
        while len(self._queries) < len(down):
            self._queries.append(self.add(Note("card", 36, bold=True)))
        for note in self._queries:
            note.show()
        for note, at in zip(self._queries, down, strict=False):
            note.show("?", x[at], y[at])
        self._describe(len(down))
        held = [] if self._held is None else [self._held]
        self._ring.show(x[held], y[held])

    def _describe(self, face_down: int) -> None:
        self.describe(
            counted("{count} case is face down.", "{count} cases are face down.", face_down)
            if face_down
            else tr(
                "{ones} × {one}, and {zeros} × {zero}.",
                ones=grouped(self._counts[0]),
                one=self._classes[1],
                zeros=grouped(self._counts[1]),
                zero=self._classes[0],
            )
        )

    def _press(self, x: float, y: float) -> None:
        lines = math.ceil(len(self.labels) / self._columns)
        column, line = math.floor(x + self._columns / 2), math.floor(lines / 2 - y)
        place = line * self._columns + column
        if self._flipping and 0 <= column < self._columns and 0 <= place < len(self.labels):
            self._take(place)

    def _take(self, place: int) -> None:
        if self._turned is None:
            self.flipped.emit(place)
            return
        self._turned.add(place)
        self._set_out()
        announce(self, self._classes[int(self.labels[place])])

    def _nudge(self, across: int, up: int) -> None:
        if self._flipping:
            self._held = 0 if self._held is None else (self._held + across - up) % len(self.labels)
            self._set_out()

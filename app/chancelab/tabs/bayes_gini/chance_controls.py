"""A field for an exact chance, and the stops of a slider that reaches one in a million."""

import re
from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from chancelab.widgets.numbers import Number, NumberField
from chancelab_core.support.limits import Limit

_IN_A_DECADE = (100, 125, 150, 200, 250, 300, 400, 500, 600, 800)
PRIOR_STOPS = sorted(
    {Fraction(1, size * 10**power // 100) for power in range(6) for size in _IN_A_DECADE}
    | {Fraction(1, 10**6), Fraction(2, 5), Fraction(3, 5), Fraction(4, 5), Fraction(9, 10)}
)
"""Round chances, about evenly spaced on a logarithmic scale."""
RATE_STOPS = [Fraction(percent, 100) for percent in range(101)]
_BARE_PERCENT = re.compile(r"[1-9]\d{0,2}([.,]\d+)?")


def nearest(stops: list[Fraction], value: float) -> Fraction:
    return min(stops, key=lambda stop: abs(float(stop) - value))


def stepped(stops: list[Fraction], value: Fraction, up: bool) -> Fraction:
    """The next stop above or below, if there is one."""
    if up:
        return min((stop for stop in stops if stop > value), default=value)
    return max((stop for stop in stops if stop < value), default=value)


class ChanceField(NumberField):
    """Takes 1 in 1000, 1/1000 and 0.1% alike. The up and down keys go from stop to stop."""

    def __init__(
        self, limit: Limit, write: Callable[[Fraction], str], stops: list[Fraction], width: int
    ) -> None:
        super().__init__(limit, width, exact=True)
        self._write, self._stops = write, stops

    def show_value(self, value: Number) -> None:
        if value is None or (self.isModified() and value == self._value):
            return
        self._value = value
        if (text := self._write(Fraction(value))) != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def _finish(self) -> None:
        """In a box that shows 20%, a typed 3 is 3%."""
        shows_percent = self._write(Fraction(self._value or 0)).endswith("%")
        if self.isModified() and shows_percent and _BARE_PERCENT.fullmatch(self.text().strip()):
            self.setText(f"{self.text().strip()}%")
            self.setModified(True)
        super()._finish()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self._finish()
            up = event.key() == Qt.Key.Key_Up
            self.entered.emit(stepped(self._stops, Fraction(self._value or 0), up))
        else:
            super().keyPressEvent(event)

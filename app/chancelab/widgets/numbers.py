"""The one number field, and the one slider."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QKeySequence, QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QLineEdit, QSlider, QStyle

from chancelab.style import theme
from chancelab.widgets.text import announce
from chancelab_core.support import number_format
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import Limit
from chancelab_core.support.number_format import grouped

Number = float | Fraction | None


def finish_typing() -> None:
    """Take what is being typed, before a shortcut acts on the experiment."""
    field = QApplication.focusWidget()
    if isinstance(field, QLineEdit) and field.isModified():
        if isinstance(field, Field):
            field.editingFinished.emit()
        else:
            field.clearFocus()


class Field(QLineEdit):
    """A line of text that leaves undo to the experiment unless something is half typed."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            keys = (QKeySequence.StandardKey.Undo, QKeySequence.StandardKey.Redo)
            if not self.isModified() and any(map(event.matches, keys)):
                return False
        return super().event(event)


class NumberField(Field):
    """Takes 0.5, 0,5, 50% and 1/2 alike. The up and down keys step it."""

    entered = Signal(object)
    refused = Signal(str)

    def __init__(
        self, limit: Limit, width: int = 62, step: float = 1, empty: str = "", exact: bool = False
    ) -> None:
        """With words for `empty` it may be left empty. An `exact` field gives fractions."""
        super().__init__(limit.what())
        self._limit, self._step, self._exact = limit, Fraction(str(step)), exact
        self._value: Number = None
        self.setPlaceholderText(empty)
        needed = QFontMetrics(theme.font()).horizontalAdvance(empty) + theme.px(18)
        self.setFixedWidth(max(theme.px(width), needed))
        self.editingFinished.connect(self._finish)

    def show_value(self, value: Number) -> None:
        if self.isModified() and value == self._value:
            return  # a refresh must not wipe what is being typed
        self._value = value
        if value is None:
            text = ""
        elif self._exact:
            text = str(value)
        else:
            text = (
                grouped(int(value))
                if self._limit.whole and value > 9999
                else number_format.plain(value, 15)
            )
        if text != self.text():
            self.setText(text)
            self.setCursorPosition(len(text) if self.hasFocus() else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        steps = {Qt.Key.Key_Up: 1, Qt.Key.Key_Down: -1}.get(Qt.Key(event.key()))
        if steps is None:
            super().keyPressEvent(event)
            return
        self._finish()
        value = Fraction(str(self._value or 0)) + steps * self._step
        low, high = (Fraction(str(end)) for end in (self._limit.low, self._limit.high))
        self._enter(min(max(value, low), high))
        announce(self, self.text())

    def _finish(self) -> None:
        if not self.isModified():
            return
        text = self.text().strip()
        self.setModified(False)
        self.show_value(self._value)
        try:
            self._enter(None if not text and self.placeholderText() else self._limit.parse(text))
        except InputError as error:
            self.refused.emit(str(error))

    def _enter(self, value: Fraction | None) -> None:
        if value is None or self._exact:
            self.entered.emit(value)
        else:
            self.entered.emit(int(value) if self._limit.whole else float(value))


class Slider(QSlider):
    """Moves among given stops, so 35 hundredths is exactly the 0.35 that could be typed."""

    moved = Signal(object)
    released = Signal()

    def __init__(self, name: str, stops: Sequence[float], width: int = 200) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self._stops = stops
        self.setAccessibleName(name)
        self.setRange(0, len(stops) - 1)
        self.setPageStep(max(1, len(stops) // 10))
        self.setFixedWidth(theme.px(width))
        self.valueChanged.connect(self._moved)
        self.sliderReleased.connect(self.released)

    def set_stops(self, stops: Sequence[float]) -> None:
        self._stops = stops
        self.blockSignals(True)
        self.setMaximum(len(stops) - 1)
        self.blockSignals(False)

    def show_value(self, value: float | None) -> None:
        if value is None:
            return
        self.blockSignals(True)
        self.setValue(min(range(len(self._stops)), key=lambda i: abs(self._stops[i] - value)))
        self.blockSignals(False)
        # A screen reader takes the number of the stop for the value.
        self.setAccessibleDescription(number_format.plain(value))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A press anywhere on the groove takes hold of the handle there."""
        handle = theme.px(16)
        along, room = int(event.position().x()) - handle // 2, self.width() - handle
        resting = QStyle.sliderPositionFromValue(0, self.maximum(), self.value(), room)
        if event.button() == Qt.MouseButton.LeftButton and abs(along - resting) >= handle // 2:
            self.setSliderDown(True)
            self.setValue(QStyle.sliderValueFromPosition(0, self.maximum(), along, room))
        super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.setSliderDown(False)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not move a slider

    def _moved(self, place: int) -> None:
        self.moved.emit(self._stops[place])
        if not self.isSliderDown():
            self.released.emit()


def hundredths(value: float, first: int = 0, last: int = 100) -> float:
    """The nearest of a slider's stops, for a drag on a chart."""
    return min(max(round(100 * value), first), last) / 100


def steps(first: int, last: int, per_unit: int = 100) -> list[float]:
    return [i / per_unit for i in range(first, last + 1)]

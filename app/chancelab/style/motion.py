"""Smooth movement, which the user can turn off."""

from collections.abc import Callable
from typing import Any

import numpy as np
from PySide6.QtCore import QEasingCurve, QVariantAnimation, Slot
from PySide6.QtWidgets import QWidget

MILLISECONDS = 280
_allowed = True


def allow(moving: bool) -> None:
    global _allowed
    _allowed = moving


def is_allowed() -> bool:
    return _allowed and MILLISECONDS > 0


class Glide(QVariantAnimation):
    """Eases a number or an array to each new value, calling `show` on the way.

    It jumps to the first value, to one of another shape, and while its widget is out of sight.
    """

    def __init__(self, widget: QWidget, show: Callable[[Any], object]) -> None:
        super().__init__(widget)
        self._widget, self._show = widget, show
        self.value: Any = None
        """As it is shown just now."""
        self._from: Any = None
        self._target: Any = None
        self.setStartValue(0.0)
        self.setEndValue(1.0)
        self.setEasingCurve(QEasingCurve.Type.OutCubic)
        self.valueChanged.connect(self._step)

    def to(self, value: Any) -> None:
        alike = self.value is not None and np.shape(value) == np.shape(self.value)
        if not (alike and is_allowed() and self._widget.isVisible()):
            self.jump(value)
        elif not np.array_equal(value, self._target):
            self.stop()
            self._from, self._target = self.value, value
            self.setDuration(MILLISECONDS)
            self.start()

    def jump(self, value: Any) -> None:
        self.stop()
        self.value = self._target = self._from = value
        self._show(value)

    @Slot(object)
    def _step(self, share: float) -> None:
        if self._target is not None:
            between = self._from + share * (self._target - self._from)
            self.value = self._target if share == 1 else between
            self._show(self.value)

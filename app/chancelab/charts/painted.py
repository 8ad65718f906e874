"""A layer for pictures that are neither dots nor lines, painted in pixels."""

from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem

from chancelab.charts.layers import Layer

_ANY_CHART = QRectF(0, 0, 10_000, 10_000)


class _Item(QGraphicsItem):
    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        super().__init__()
        self._paint = paint

    def boundingRect(self) -> QRectF:
        return _ANY_CHART

    def paint(self, painter: QPainter, *_: Any, **__: Any) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.translate(-2, -2)  # the chart's margin
        self._paint(painter)


class Painted(Layer):
    """It lies beneath the other layers, and is painted in the pixels of `Chart.position`."""

    def __init__(self, paint: Callable[[QPainter], None]) -> None:
        self.item = _Item(paint)

    def attach(self, box: Any, height: int) -> None:
        box.scene().addItem(self.item)
        self.item.setZValue(box.zValue() - 1)

    def repaint(self) -> None:
        self.item.update()

"""The widget under every chart: all that drawing and exporting one need to know of it."""

from typing import Any

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QLabel


class Canvas(QLabel):
    """A label, since screen readers pass over a plain widget."""

    view: Any = None
    """pyqtgraph's view of the chart's items. A chart that has none can `draw` itself."""

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def keep_clear(self, corner: QSize) -> None:
        """Leave so much room at the top right, for a badge, if anything would be drawn there."""

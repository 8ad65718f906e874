"""A badge on a chart that waits for an answer. Unlike a button, a chart does not look disabled."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, QObject, QSize, Qt
from PySide6.QtWidgets import QSlider, QWidget

from chancelab.charts.canvas import Canvas
from chancelab.widgets.text import Text
from chancelab_core.support.translation import tr


def is_to_be_dragged(chart: QWidget, pointed: Collection[QWidget]) -> bool:
    """The step points at the chart, or at a slider, which a drag on the chart moves too."""
    return chart in pointed or any(part.findChild(QSlider) for part in pointed)


class Padlock(Text):
    def __init__(self, chart: Canvas) -> None:
        super().__init__(tr("Answer first, then drag"), "badge", wrap=False)
        self._chart = chart
        self.setParent(chart)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        chart.installEventFilter(self)
        self._place()
        self.show()

    def remove(self) -> None:
        self._chart.removeEventFilter(self)
        self._chart.keep_clear(QSize(0, 0))
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Show):
            self._place()
        return False

    def _place(self) -> None:
        self.adjustSize()
        self._chart.keep_clear(self.size())
        self.move(self._chart.width() - self.width() - 4, 2)

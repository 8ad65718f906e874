"""The line in the header that always names the data and the accepted model."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.layout import row
from chancelab.widgets.text import tip
from chancelab.wording import phrases
from chancelab_core.support.translation import tr


class ModelSummary(QWidget):
    """Its own name stays free of the model, because a lesson's cover shows that name."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self._bench, self._line = bench, _Line()
        self.setLayout(row(self._line))
        self.setAccessibleName(tr("Data and accepted model"))
        bench.changed.connect(self._refresh)
        self._refresh()

    def text(self) -> str:
        return self._line.accessibleName()

    @Slot()
    def _refresh(self) -> None:
        text = phrases.model_summary(self._bench.experiment) + (
            "  ·  " + tr("training…") if self._bench.job else ""
        )
        if text != self.text():
            self.setToolTip(tip(text))
            self._line.setAccessibleName(text)
            self._line.update()


class _Line(QLabel):
    """Paints its accessible name. It is a label because macOS's screen reader skips plain widgets."""

    def __init__(self) -> None:
        super().__init__()
        self.setFont(theme.font(12))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Short of room it takes two lines, and only then leaves out the middle."""
        metrics, text = self.fontMetrics(), self.accessibleName()
        lines = (
            [text] if metrics.horizontalAdvance(text) <= self.width() else text.rsplit("  ·  ", 1)
        )
        fitted = (
            metrics.elidedText(line, Qt.TextElideMode.ElideMiddle, self.width()) for line in lines
        )
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect(), side, "\n".join(fitted))

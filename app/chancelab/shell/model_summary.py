"""The line in the header that always names the data and the accepted model."""

from PySide6.QtCore import QSize, Qt, Slot
from PySide6.QtGui import QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.layout import row
from chancelab.widgets.text import explain
from chancelab.wording import phrases
from chancelab_core.support.translation import tr

_BETWEEN = "  ·  "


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
            _BETWEEN + tr("training…") if self._bench.job else ""
        )
        if text != self.text():
            explain(self, text)
            self._line.setAccessibleName(text)
            self._line.update()


def fitted_lines(text: str, metrics: QFontMetrics, width: int) -> list[str]:
    parts, join = text.split(_BETWEEN), _BETWEEN.join
    ways = [[text]] + [
        [join(parts[:cut]), join(parts[cut:kept])]
        for kept in range(len(parts), 1, -1)
        for cut in range(kept - 1, 0, -1)
    ]
    fits = (way for way in ways if max(map(metrics.horizontalAdvance, way)) <= width)
    return [
        metrics.elidedText(line, Qt.TextElideMode.ElideRight, width)
        for line in next(fits, ways[-1])
    ]


class _Line(QLabel):
    """Paints its accessible name. It is a label because macOS's screen reader skips plain widgets."""

    def __init__(self) -> None:
        super().__init__()
        self.setFont(theme.font(12))

    def minimumSizeHint(self) -> QSize:
        return QSize(40, self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Short of room it takes two lines, then leaves out whole parts, and last cuts the ends."""
        fitted = fitted_lines(self.accessibleName(), self.fontMetrics(), self.width())
        with QPainter(self) as painter:
            painter.setPen(theme.colour("muted"))
            side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect(), side, "\n".join(fitted))

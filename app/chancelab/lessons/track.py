"""The row of dashes that shows how each step of a lesson went."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel

from chancelab.style import theme
from chancelab_core.course.lessons.recap import Outcome
from chancelab_core.support.translation import tr


class Track(QLabel):
    """Solid for a tick, hollow for a step to come back to, and thicker for the present one.

    It is a label, since screen readers pass over a plain widget.
    """

    def __init__(self, place: int) -> None:
        super().__init__()
        self._place = place
        self._outcomes: list[Outcome] = []
        self.setFixedHeight(theme.px(9))

    def show_steps(self, outcomes: list[Outcome]) -> None:
        self._outcomes = outcomes
        finished = sum(one is not Outcome.OPEN for one in outcomes)
        self.setAccessibleName(
            tr("{finished} of {count} steps finished", finished=finished, count=len(outcomes))
        )
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        width = (self.width() + 3) / max(1, len(self._outcomes))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, outcome in enumerate(self._outcomes):
                here, tried = place == self._place, outcome is not Outcome.OPEN
                fill = "card" if tried else "soft" if here else "line"
                painter.setPen(theme.colour("accent") if tried else Qt.PenStyle.NoPen)
                painter.setBrush(theme.colour("accent" if outcome.earns_tick else fill))
                height = (self.height() - 1) * (1 if here else 0.6)
                dash = QRectF(place * width + 0.5, (self.height() - height) / 2, width - 4, height)
                painter.drawRoundedRect(dash, height / 2, height / 2)

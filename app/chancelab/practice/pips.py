"""The three marks that fill up on the way to mastery."""

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel

from chancelab.style import theme
from chancelab_core.course.practice.progress import MASTERY
from chancelab_core.support.translation import tr

PITCH = 16


def streak_words(streak: int) -> str:
    if streak >= MASTERY:
        return tr("Mastered: {streak} in a row", streak=streak)
    return tr("{streak} of {needed} in a row", streak=streak, needed=MASTERY)


def paint_pips(painter: QPainter, box: QRect, streak: int) -> None:
    """At the right of the box."""
    colour, radius = theme.colour("good" if streak >= MASTERY else "accent"), theme.px(5)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for place in range(MASTERY):
        painter.setPen(QPen(colour if place < streak else theme.colour("edge"), 1.3))
        painter.setBrush(colour if place < streak else Qt.BrushStyle.NoBrush)
        x = box.right() - theme.px(PITCH) * (MASTERY - place - 0.5)
        painter.drawEllipse(QPointF(x, box.top() + box.height() / 2), radius, radius)


class Pips(QLabel):
    def __init__(self) -> None:
        super().__init__()
        self.streak = 0
        self.setFixedSize(theme.px(PITCH) * MASTERY + 2, theme.px(PITCH))

    def show_streak(self, streak: int) -> None:
        self.streak = streak
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_pips(painter, self.rect(), self.streak)

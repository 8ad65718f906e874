"""A button whose words wrap, with a round badge: an answer to choose, or a lesson to open."""

from PySide6.QtCore import QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from chancelab.style import theme
from chancelab.widgets.speech import speakable
from chancelab.widgets.text import literal

_WRAP = int(Qt.TextFlag.TextWordWrap)


class Tile(QAbstractButton):
    entered = Signal()
    """Enter was pressed on the chosen tile. One stray Enter only chooses: it must not answer."""

    def __init__(self, badge: str, words: str, note: str = "", filled: bool = False) -> None:
        super().__init__()
        self.badge, self.words, self.note, self._filled = badge, words, note, filled
        self.verdict = ""
        """The colour of right or wrong, once its question is settled."""
        self.setText(literal(words))
        self.setAccessibleName(speakable(f"{badge}: {words}"))
        self.setAccessibleDescription(note)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def sizeHint(self) -> QSize:
        return QSize(theme.px(240), self.heightForWidth(theme.px(240)))

    def heightForWidth(self, width: int) -> int:
        return max(self._words_box(width).height(), theme.px(20)) + theme.px(12)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if self.isChecked():
                self.entered.emit()
            else:
                self.click()
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        colour, lit = theme.colour, self.isChecked() or self._filled or self.verdict
        middle, size = Qt.AlignmentFlag.AlignVCenter, theme.px(20)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            edge = QPen(colour(self.verdict or ("accent" if self.isChecked() else "line")))
            if self.hasFocus() and not self.verdict:
                edge = QPen(colour("ink"), 1, Qt.PenStyle.DashLine)
            painter.setPen(edge)
            washed = (self.isChecked() or self.underMouse()) and not self.verdict
            painter.setBrush(colour("wash" if washed else "card"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
            badge = QRectF(theme.px(7), (self.height() - size) / 2, size, size)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour(self.verdict or ("accent" if lit else "wash")))
            painter.drawEllipse(badge)
            painter.setFont(theme.font(11, bold=True))
            painter.setPen(colour("on_accent" if lit else "accent"))
            painter.drawText(badge, Qt.AlignmentFlag.AlignCenter, self.badge)
            painter.setFont(theme.font(12))
            painter.setPen(colour("muted"))
            inner = self.rect().adjusted(0, 0, -theme.px(8), 0)
            painter.drawText(inner, middle | Qt.AlignmentFlag.AlignRight, self.note)
            painter.setFont(theme.font())
            painter.setPen(colour("ink"))
            box = self._words_box(self.width())
            box.moveTop((self.height() - box.height()) // 2)
            painter.drawText(box, _WRAP, self.words)

    def _words_box(self, width: int) -> QRect:
        note = QFontMetrics(theme.font(12)).horizontalAdvance(self.note)
        left = theme.px(34)
        box = QRect(left, 0, width - left - note - theme.px(12 if note else 6), 10_000)
        box.setHeight(QFontMetrics(theme.font()).boundingRect(box, _WRAP, self.words).height())
        return box

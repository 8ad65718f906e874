"""The white boxes of a page: a large figure, or a titled chart or table."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QFrame, QLabel, QSizePolicy, QWidget

from chancelab.style import theme
from chancelab.widgets.layout import Item, column, row
from chancelab.widgets.text import Markup, Text, markup, set_role, words_of

_FIGURE = 23


class Box(QFrame):
    """A card's frame. Its width comes from the page, so that changing text never moves it."""

    def __init__(self, *items: Item, least_width: int, spacing: int, padding: int = 10) -> None:
        super().__init__()
        set_role(self, "card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumWidth(theme.px(least_width))
        layout = column(*items, spacing=spacing)
        layout.setContentsMargins(13, padding, 13, padding)
        self.setLayout(layout)


class Card(Box):
    def __init__(
        self, title: str, *body: Item, note: str = "", corner: QWidget | None = None
    ) -> None:
        self.title, self.note = Text(title, "title"), Text(note, "muted")
        head = row((self.title, 1), corner) if corner else self.title
        super().__init__(column(head, self.note, spacing=2), *body, least_width=300, spacing=6)
        self.setAccessibleName(title)
        if not note:
            self.note.hide()

    def say(self, note: str) -> None:
        if bool(note) != bool(self.note.text()):  # showing it afresh would move a chart in mid-drag
            self.note.setVisible(bool(note))
        self.note.setText(note)

    def enlarge(self, large: bool) -> None:
        set_role(self.title, "heading" if large else "title")


class Figure(Box):
    """One large number, with its arithmetic or its meaning underneath."""

    def __init__(self, title: str) -> None:
        self.title, self.value, self.note = Text(title, "muted"), Large(), Text(" ", "small")
        super().__init__(
            self.title, self.value, self.note, None, least_width=130, spacing=0, padding=8
        )
        self.setAccessibleName(title)
        self.value.setAccessibleDescription(" ")  # or its tooltip's tags would be read
        self._brief = False

    def show_value(self, value: str, note: str, title: str | None = None) -> None:
        self.value.setText(value)
        self.note.setText(note)
        if title is not None:
            self.title.setText(title)
            self.setAccessibleName(title)
        self.setAccessibleDescription(f"{value}. {words_of(self.note)}")
        if self._brief:
            self.value.setToolTip(_as_tip(note))

    def abridge(self, brief: bool) -> None:
        """Where height is scarce, the note becomes the number's tooltip."""
        if brief != self._brief:
            self._brief = brief
            self.note.setVisible(not brief)
            rich = self.note.textFormat() == Qt.TextFormat.RichText
            note = Markup(self.note.text()) if rich else self.note.text()
            self.value.setToolTip(_as_tip(note) if brief else "")

    def enlarge(self, large: bool) -> None:
        self.value.set_size(34 if large else _FIGURE)
        set_role(self.title, "lead" if large else "muted")
        set_role(self.note, "lead" if large else "small")


def _as_tip(note: str) -> str:
    return markup("<qt>{}</qt>", note) if note.strip() else ""


class Large(QLabel):
    """Large text on one line, set smaller when it would not fit.

    It is a label for screen readers' sake. It keeps its own text, so that a change moves no layout.
    """

    def __init__(self, size: int = _FIGURE, centred: bool = False) -> None:
        super().__init__()
        self._text = ""
        self._side = Qt.AlignmentFlag.AlignHCenter if centred else Qt.AlignmentFlag.AlignLeft
        self.set_size(size)

    def set_size(self, size: float) -> None:
        self._size = size
        self.setFixedHeight(theme.px(size * 1.35))

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(theme.px(60), self.height())

    def fitted(self) -> tuple[QFont, str]:
        """The largest font in which the text fits, and the text, elided if even the least won't do."""
        needed = QFontMetrics(theme.font(self._size, bold=True)).horizontalAdvance(self._text)
        fitting = int(0.96 * self._size * self.width() / max(needed, 1))
        font = theme.font(max(12 * theme.shrinkage(), min(self._size, fitting)), bold=True)
        elide = Qt.TextElideMode.ElideRight
        return font, QFontMetrics(font).elidedText(self._text, elide, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        font, text = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.rect(), self._side | Qt.AlignmentFlag.AlignVCenter, text)

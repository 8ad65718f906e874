"""What is laid over a page from outside: a cover on a part, and a ring round a control."""

from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from chancelab.style import theme
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text

_ASIDE = "aside"
_MOVES = frozenset(
    getattr(QEvent.Type, name) for name in ("Move", "Resize", "Show", "Hide", "LayoutRequest")
)


class Cover(QWidget):
    def __init__(self, title: str, words: str, *below: QWidget) -> None:
        super().__init__()
        self._reach = 240 if below else 480
        """The words keep within so much of the top, since a tall page may scroll."""
        self.title, self.words = Text(role="accent"), Text(words, "muted")
        self.entitle(title)
        for label in (self.title, self.words):
            label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        inside = column(None, self.title, self.words, row(None, *below, None), None, spacing=3)
        inside.setSizeConstraint(inside.SizeConstraint.SetNoConstraint)
        self.setLayout(inside)

    def entitle(self, title: str) -> None:
        self.title.setText(title)
        self.setAccessibleName(f"{title}. {self.words.text()}")

    def fit(self, place: QRect) -> None:
        self.title.setVisible(bool(self.title.text()) and place.height() >= theme.px(48))
        self.setContentsMargins(6, 0, 6, max(0, place.height() - theme.px(self._reach)))
        self.setGeometry(place)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.colour("soft"), 1, Qt.PenStyle.DashLine))
            painter.setBrush(theme.colour("wash"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 8, 8)


class Veil(QObject):
    """Keeps a part really hidden, whatever its page does: from the eye, Tab, tooltips and copying.

    With a cover, the part keeps its room and the cover stands in it.
    """

    def __init__(self, part: QWidget, cover: Cover | None) -> None:
        super().__init__(part)
        self.cover, self._part, self._wanted = cover, part, False
        self._policy = part.sizePolicy()
        part.installEventFilter(self)
        if cover and (parent := part.parentWidget()):
            cover.setParent(parent)
            cover.hide()
            parent.installEventFilter(self)
        if not part.isHidden():
            self._draw()

    @classmethod
    def set_aside(cls, part: QWidget) -> None:
        """Hide a part for good, with any cover that stands in for it now or later."""
        part.setProperty(_ASIDE, True)
        for veil in part.children():
            if isinstance(veil, cls) and veil._wanted:
                veil._draw()
        cls(part, None)

    def lift(self, show: bool) -> None:
        self._part.removeEventFilter(self)
        if self.cover and (parent := self._part.parentWidget()):
            parent.removeEventFilter(self)
            self.cover.hide()
            self.cover.deleteLater()
        self._part.setSizePolicy(self._policy)
        self._part.setVisible(show and self._wanted)
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._part:
            if event.type() == QEvent.Type.ShowToParent:
                self._draw()
        elif self.cover and event.type() in _MOVES:
            self.cover.fit(self._part.geometry())
        return False

    def _draw(self) -> None:
        self._wanted = True
        if self.cover and self._part.property(_ASIDE):
            self._part.setSizePolicy(self._policy)
            self.cover.hide()
        elif self.cover:
            policy = self._part.sizePolicy()
            policy.setRetainSizeWhenHidden(True)
            self._part.setSizePolicy(policy)
            self.cover.fit(self._part.geometry())
            self.cover.show()
        self._part.hide()


class Ring(QWidget):
    """It follows its control, and lets every click through."""

    def __init__(self, part: QWidget, over: QWidget) -> None:
        super().__init__(over)
        self.part, self._over = part, over
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        link: QWidget | None = part
        while link and link is not over:
            link.installEventFilter(self)
            link = link.parentWidget()
        self._follow()

    def remove(self) -> None:
        self.hide()
        self.setParent(None)
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in _MOVES and self.parentWidget():
            self._follow()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for name, width, inset in (("soft", 2, 1), ("accent", 2, 3)):
                painter.setPen(QPen(theme.colour(name), width))
                box = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
                painter.drawRoundedRect(box, 11 - inset, 11 - inset)

    def _follow(self) -> None:
        place = QRect(self.part.mapTo(self._over, QPoint()), self.part.size())
        self.setGeometry(place.adjusted(-7, -6, 7, 6))
        self.setVisible(self.part.isVisibleTo(self._over))
        self.raise_()

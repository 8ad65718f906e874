"""Controls side by side, wrapping on to more lines."""

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtWidgets import QLayout, QLayoutItem, QSizePolicy, QWidget

from chancelab.style import theme

_BETWEEN_LINES = 6


class WrappingLayout(QLayout):
    def __init__(self, gap: int, first_at_right: int | None) -> None:
        super().__init__()
        self._items: list[QLayoutItem] = []
        self._first_at_right = first_at_right
        self._gap = gap
        self.setContentsMargins(0, 0, 0, 0)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        return self._items.pop(index) if 0 <= index < len(self._items) else None

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return max((place.bottom() + 1 for _, place in self._places(width)), default=0)

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.sizeHint())
        return size

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def setGeometry(self, room: QRect) -> None:
        super().setGeometry(room)
        for item, place in self._places(room.width()):
            item.setGeometry(place.translated(room.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        lines: list[list[tuple[int, QSize]]] = []
        spare = 0
        for index, item in enumerate(self._items):
            if not item.isEmpty():
                size = item.sizeHint()
                if not lines or size.width() > spare:
                    lines.append([])
                    spare = width
                lines[-1].append((index, size))
                spare -= size.width() + self._gap
        right = self._first_at_right if len(lines) == 1 else None
        places, top = [], 0
        for line in lines:
            left, height = 0, max(size.height() for _, size in line)
            for index, size in line:
                push = max(0, spare + self._gap) if right is not None and index >= right else 0
                corner = QPoint(left + push, top + (height - size.height()) // 2)
                places.append((self._items[index], QRect(corner, size)))
                left += size.width() + self._gap
            top += height + _BETWEEN_LINES
        return places


class Bar(QWidget):
    """The controls after None keep to the right, as long as one line holds them all."""

    def __init__(self, *items: QWidget | None, gap: int = 10) -> None:
        super().__init__()
        layout = WrappingLayout(theme.px(gap), items.index(None) if None in items else None)
        self.setLayout(layout)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        for item in filter(None, items):
            layout.addWidget(item)

"""Rows, columns and bars that wrap."""

from PySide6.QtCore import QEvent, QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QSizePolicy, QWidget

from chancelab.style import theme

Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
"""A widget or layout, alone or with its stretch. None is a gap that takes the spare room."""


def row(*items: Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def _box(
    way: QBoxLayout.Direction, items: tuple[Item, ...], margin: int, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(way)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QLayout):
            box.addLayout(part, stretch)
        else:
            box.addWidget(part, stretch)
    return box


def holder(layout: QLayout) -> QWidget:
    """A layout as one widget, to be shown, hidden or named as a whole."""
    widget = QWidget()
    widget.setLayout(layout)
    return widget


def scrolling(content: QWidget) -> QScrollArea:
    """Where the content cannot fit it scrolls, so nothing is ever cut off."""
    area = QScrollArea(widgetResizable=True)
    area.setWidget(content)
    area.setFocusPolicy(area.focusPolicy().NoFocus)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


def size_within_screen(dialog: QWidget, width: int, height: int) -> None:
    room = dialog.screen().availableSize() - QSize(16, 56)  # less the frame and the title bar
    dialog.resize(QSize(theme.px(width), theme.px(height)).boundedTo(room))


def replace_contents(layout: QLayout, *widgets: QWidget) -> None:
    while item := layout.takeAt(0):
        if old := item.widget():
            old.hide()
            old.deleteLater()
    for widget in widgets:
        layout.addWidget(widget)


class Bar(QWidget):
    """Controls side by side, wrapping on to more lines. Those after None keep to the right."""

    def __init__(self, *items: QWidget | None, gap: int = 10) -> None:
        super().__init__()
        self._items, self._gap = items, gap
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        for item in items:
            if item:
                item.setParent(self)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest, QEvent.Type.Show):
            self._arrange()
        return super().event(event)

    def minimumSizeHint(self) -> QSize:
        return QSize(max((_size(item).width() for item in self._shown()), default=0), 0)

    def _shown(self) -> list[QWidget]:
        return [item for item in self._items if item and item.isVisibleTo(self)]

    def _arrange(self) -> None:
        gap = theme.px(self._gap)
        right = self._items[self._items.index(None) :] if None in self._items else ()
        lines: list[list[tuple[QWidget, QSize]]] = []
        spare: list[int] = []
        for item in self._shown():
            size = _size(item)
            if not lines or size.width() > spare[-1]:
                lines.append([])
                spare.append(self.width())
            lines[-1].append((item, size))
            spare[-1] -= size.width() + gap
        top = 0
        for line, room in zip(lines, spare, strict=True):
            left, height = 0, max(size.height() for _, size in line)
            for item, size in line:
                if item in right and len(lines) == 1:
                    left, room = left + max(0, room + gap), -gap
                item.setGeometry(left, top + (height - size.height()) // 2, *_pair(size))
                left += size.width() + gap
            top += height + 6
        self.setFixedHeight(max(0, top - 6))


def _size(widget: QWidget) -> QSize:
    return widget.sizeHint().expandedTo(widget.minimumSize()).boundedTo(widget.maximumSize())


def _pair(size: QSize) -> tuple[int, int]:
    return size.width(), size.height()

"""Rows, columns and scrolling."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QBoxLayout, QLayout, QScrollArea, QWidget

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

"""A large dialog that still fits a small screen."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLayout, QWidget

from chancelab.style import theme
from chancelab.widgets.layout import Item, column, holder, row, scrolling, size_within_screen
from chancelab.widgets.tab_order import OrderedDialog


class LargeDialog(OrderedDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        size_within_screen(self, 1060, 620)

    def lay_out(self, cards: Sequence[Item], foot: QLayout, *head: QLayout) -> None:
        """Cards side by side if there is room, and scrolling between the head and the foot."""
        beside = row(*cards)
        if self.width() < theme.px(960):
            beside.setDirection(beside.Direction.TopToBottom)
        self.setLayout(column(*head, (scrolling(holder(beside)), 1), foot, margin=12, spacing=8))

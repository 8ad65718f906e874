"""A large dialog that still fits a small screen."""

from PySide6.QtWidgets import QDialog, QWidget

from chancelab.widgets import tab_order
from chancelab.widgets.layout import size_within_screen


class LargeDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        size_within_screen(self, 1060, 620)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tab_order.step(self, forward) or super().focusNextPrevChild(forward)

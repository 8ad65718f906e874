"""A large dialog that still fits a small screen."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QWidget

from chancelab import focus, theme


class LargeDialog(QDialog):
    def __init__(self, parent: QWidget, title: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        room = self.screen().availableSize() - QSize(24, 48)
        self.resize(QSize(theme.px(1060), theme.px(620)).boundedTo(room))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return focus.step(self, forward) or super().focusNextPrevChild(forward)

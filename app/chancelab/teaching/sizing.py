"""A large dialog that still fits a small screen."""

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog

from chancelab import theme


def fit(dialog: QDialog, width: int, height: int) -> None:
    room = dialog.screen().availableSize() - QSize(24, 48)
    dialog.resize(QSize(theme.px(width), theme.px(height)).boundedTo(room))

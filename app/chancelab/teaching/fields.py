"""The fields that the teacher's dialogs share."""

from PySide6.QtWidgets import QLayout, QPlainTextEdit, QSizePolicy, QWidget

from chancelab.style import theme
from chancelab.widgets.layout import column
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Text


def box(name: str, placeholder: str, text: str = "") -> QPlainTextEdit:
    made = QPlainTextEdit(text, tabChangesFocus=True, placeholderText=placeholder)
    made.setAccessibleName(name)
    made.setMinimumHeight(theme.px(56))
    made.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return made


def line(name: str, placeholder: str, text: str = "") -> Field:
    made = Field(name)
    made.setPlaceholderText(placeholder)
    made.setText(text)
    made.setCursorPosition(0)
    return made


def titled(field: QWidget) -> QLayout:
    """Under its own name."""
    return column(Text(field.accessibleName(), "muted"), (field, 1), spacing=3)

"""A box for an answer, which shows what a typed formula comes to."""

from contextlib import suppress

from PySide6.QtCore import Qt, Slot
from PySide6.QtGui import QPainter, QPaintEvent

from chancelab.style import theme
from chancelab.widgets.numbers import Field
from chancelab_core.course import answers
from chancelab_core.support import formulas, number_format
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


class AnswerField(Field):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.result = ""
        self.setMaxLength(formulas.LONGEST)
        self.setPlaceholderText(tr("a number, or like 3 * 0.2"))
        self.textChanged.connect(self._work_out)

    @Slot(str)
    def _work_out(self, text: str) -> None:
        self.result = _result(text)
        self.setAccessibleDescription(self.result)
        self.setTextMargins(0, 0, self.fontMetrics().horizontalAdvance(f" {self.result}"), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setPen(theme.colour("accent"))
            side = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
            painter.drawText(self.rect().adjusted(0, 0, -theme.px(6), 0), side, self.result)


def with_result(text: str) -> str:
    return f"{text} {_result(text)}".strip()


def _result(text: str) -> str:
    """Nothing for a plain number, or for what cannot be worked out."""
    if any(sign in text.strip()[1:] for sign in "+-−*×x/÷^²(n"):
        with suppress(InputError):
            if (value := answers.meanings(text)[0]) is not None:
                return f"= {number_format.plain(float(value), 4)}"
    return ""

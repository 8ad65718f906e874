"""A line at the foot of the page for what the workbench has to say."""

from PySide6.QtCore import QTimer, Slot
from PySide6.QtWidgets import QFrame

from chancelab.widgets.controls import Button
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text, announce, set_role
from chancelab.workbench import Workbench


class Notice(QFrame):
    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.message = Text()
        self.setLayout(row((self.message, 1), Button("Dismiss", self.hide, "link")))
        self.setContentsMargins(14, 4, 14, 4)
        set_role(self, "notice")
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.hide)
        bench.said.connect(self._say)
        bench.refused.connect(self._warn)
        bench.switched.connect(self.hide)
        self.hide()

    @Slot(str)
    def _say(self, text: str) -> None:
        if text:
            self._show(text, "notice")
        elif self.property("role") == "notice":
            self.hide()

    @Slot(str)
    def _warn(self, text: str) -> None:
        self._show(text, "warning")

    def _show(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self, role)
        self.show()
        self._timer.start(4_000 + 70 * len(text))  # time enough for a slow reader
        announce(self, text)

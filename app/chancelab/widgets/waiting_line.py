"""Progress and a cancel button for a figure that is being worked out."""

from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QProgressBar, QWidget

from chancelab.state.background_result import BackgroundResult
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text
from chancelab_core.support.translation import tr


class WaitingLine(QWidget):
    def __init__(self, result: BackgroundResult[Any], doing: str) -> None:
        super().__init__()
        self._result, self._doing = result, doing
        self.words = Text(role="muted", wrap=False)
        self._bar = QProgressBar(maximum=1000, textVisible=False)
        self._bar.setAccessibleName(doing)
        self._bar.setMinimumWidth(60)
        self.button = Button(tr("Cancel"), self._press, "link")
        self.setLayout(row(self.words, (self._bar, 1), self.button))
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)  # so that the page does not jump
        self.setSizePolicy(policy)
        result.progressed.connect(self._show_progress)

    def refresh(self) -> None:
        result = self._result
        self.setVisible(result.busy or result.cancelled)
        self.words.setText(f"{self._doing}…" if result.busy else tr("Cancelled."))
        self.button.setText(tr("Cancel") if result.busy else tr("Start again"))
        if not result.busy:
            self._bar.setValue(0)

    @Slot(float)
    def _show_progress(self, share: float) -> None:
        self._bar.setValue(round(1000 * share))

    def _press(self) -> None:
        if self._result.busy:
            self._result.cancel()
        else:
            self._result.forget()
            self._result.changed.emit()

"""What the user must hear of saving that they did not ask for. It waits for a pause in typing."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer, Slot
from PySide6.QtWidgets import QApplication, QWidget

from chancelab.files.autosave import Autosave
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs

PAUSE = 1_200
"""Milliseconds without a change, after which a question may interrupt."""

_CHOOSE = "Choose a place…"
_PRIVATE = (
    "Names, your own words and typed or pasted rows are kept only in a file of your own, never "
    "where the next user could find them. Until you choose one, a crash would lose them."
)


class SaveWarnings(QObject):
    def __init__(
        self, window: QWidget, bench: Workbench, autosave: Autosave, save_as: Callable[[], object]
    ) -> None:
        super().__init__(window)
        self._window, self._bench, self._save_as = window, bench, save_as
        self._asked = False
        self._why_unprotected = self._parting = ""
        self._pause = QTimer(self, singleShot=True, interval=PAUSE)
        self._pause.timeout.connect(self._speak)
        autosave.unprotected.connect(self._note_unprotected)
        autosave.parted.connect(self._note_parting)
        bench.opened.connect(self.start_afresh)
        bench.changed.connect(self.postpone)
        bench.typing.connect(self.postpone)

    @Slot()
    def start_afresh(self) -> None:
        self._asked, self._why_unprotected = False, ""

    @Slot()
    def postpone(self) -> None:
        if self._pause.isActive():
            self._pause.start()

    def stop(self) -> None:
        self._pause.stop()

    def tell_of_parting(self) -> None:
        text, self._parting = self._parting, ""
        if text:
            dialogs.tell(self._parent(), "Both versions are kept.", text)

    @Slot(str)
    def _note_parting(self, text: str) -> None:
        self._parting = text
        self._pause.start()

    @Slot(str)
    def _note_unprotected(self, problem: str) -> None:
        if not self._asked:
            self._why_unprotected = problem or _PRIVATE
            self._pause.start()
        elif problem:
            self._bench.refused.emit(f"{problem} Use File ▶ Save as.")

    @Slot()
    def _speak(self) -> None:
        dialog = QApplication.activeModalWidget()
        if QApplication.mouseButtons() or (dialog and not dialog.property("for_writing")):
            self._pause.start()
            return
        self.tell_of_parting()
        reason, self._why_unprotected = self._why_unprotected, ""
        if reason and self._bench.unsaved:
            self._asked = True
            question = "Where shall your work be kept?"
            if dialogs.ask(self._parent(), question, reason, _CHOOSE, "Not now") == _CHOOSE:
                self._bench.collecting.emit()
                self._save_as()

    def _parent(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

"""Opening the marking window, and putting a step from it on the projector."""

from functools import partial
from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt

from chancelab.shell.main_window import MainWindow
from chancelab.shell.trial import Trial
from chancelab.teaching.marking.state import Files
from chancelab.teaching.marking.window import MarkingWindow
from chancelab.widgets.overlays import Veil
from chancelab.widgets.text import set_role
from chancelab_core.document.document import Document
from chancelab_core.support.translation import tr

_LAST: WeakKeyDictionary[MainWindow, Files] = WeakKeyDictionary()
"""What was being marked when the marking window was last closed."""


def mark_hand_ins(window: MainWindow) -> None:
    """Of the assignment that is open, if one is. A hand-in is not the file that was given out."""
    marking, bench = MarkingWindow(window, _LAST.get(window)), window.bench
    marking.projector_wanted.connect(partial(_project, window, marking))
    marking.finished.connect(partial(_remember, window, marking))
    marking.finished.connect(marking.deleteLater)
    marking.show()
    if bench.path and bench.document.assignment and not bench.document.is_hand_in:
        marking.marking.open_assignment(bench.path)


def _remember(window: MainWindow, marking: MarkingWindow, *_: int) -> None:
    if files := marking.marking.files:
        _LAST[window] = files


def _project(window: MainWindow, marking: MarkingWindow, document: Document, caption: str) -> None:
    """In a lab of its own, over the teacher's. The marks, with their names, are out of sight."""
    was_on = window.projector
    marking.hide()
    try:
        window.set_projector(True)
        trial = Trial(window, document)
        trial.about.setText(caption)
        set_role(trial.about, "heading")
        if guide := trial.workspace.panel.guide:
            Veil.set_aside(guide.hand_in)
        trial.back.setText(tr("Back to the class"))
        trial.workspace.leave.hide()  # "Back to the class" is the one way out
        not_here = tr("A card can be shown alone only in your own lab.")
        trial.workspace.alone_wanted.connect(lambda: trial.bench.said.emit(not_here))
        trial.setWindowState(Qt.WindowState.WindowFullScreen)
        trial.exec()
        trial.deleteLater()
    finally:
        window.set_projector(was_on)
        marking.show()
        marking.activateWindow()

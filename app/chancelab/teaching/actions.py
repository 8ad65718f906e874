"""Marking from the File menu."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from chancelab.state.workbench import Workbench
from chancelab.teaching.marks_dialog import MarksDialog
from chancelab.widgets import dialogs
from chancelab.widgets.file_targets import EXPERIMENTS
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.course.classroom import assigning, marking
from chancelab_core.support.translation import tr


def mark_folder(window: QWidget, bench: Workbench) -> None:
    title, failure = tr("Step 1 of 2: the assignment that you gave out"), tr("Nothing was marked.")
    path = dialogs.file_to_open(
        window, title, tr("{experiments};;All files (*)", experiments=EXPERIMENTS), bench.path
    )
    assignment = path and attempt(window, tr("Opening…"), failure, lambda _: assigning.load(path))
    if not path or not assignment or not (folder := choose_folder(window, path.parent)):
        return
    book = attempt(
        window,
        tr("Marking…"),
        failure,
        lambda p: marking.mark_folder(assignment, folder, p, (path,)),
    )
    if book:
        dialog = MarksDialog(window, book, folder)
        dialog.exec()
        dialog.deleteLater()


def choose_folder(window: QWidget, near: Path) -> Path | None:
    title = tr("Step 2 of 2: the folder of hand-ins")
    return dialogs.folder_to_open(window, title, near)

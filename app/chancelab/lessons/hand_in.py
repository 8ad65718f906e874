"""Beginning an assignment: the student's hand-in is found again, or gets its file."""

import os
import tempfile
from functools import partial
from pathlib import Path

from PySide6.QtCore import QDir, QStandardPaths
from PySide6.QtWidgets import QWidget

from chancelab.files.loading import open_file
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs, file_targets
from chancelab.widgets.progress_dialog import attempt, succeeds
from chancelab_core.course.classroom import enrolling
from chancelab_core.document.assignment import Assignment
from chancelab_core.saving import chancelab_file
from chancelab_core.support import atomic_write
from chancelab_core.support.translation import Phrase, tr

_CARRY_ON, _AGAIN = Phrase("Carry on"), Phrase("Start again in another file")
_FAILURE = Phrase("The assignment could not be started.")


def begin(parent: QWidget, bench: Workbench, assignment: Assignment, name: str) -> None:
    folders = _folders(bench.path)
    prepared = attempt(
        parent,
        tr("Dealing your rows…"),
        _FAILURE(),
        lambda _: (
            enrolling.enrol(assignment, name),
            enrolling.find_hand_in(assignment, name, folders),
        ),
    )
    if prepared is None:
        return
    document, found = prepared
    if found and not _wants_another(parent, bench, found):
        return
    suggestion = atomic_write.free_name(
        _writable(folders) / enrolling.file_name(assignment.title, name)
    )
    title = tr("Where shall your hand-in be kept?")
    while path := dialogs.file_to_write(parent, title, file_targets.EXPERIMENTS(), suggestion):
        if enrolling.is_hand_in_of(path, assignment, name):
            if not _wants_another(parent, bench, path):
                return
        elif file_targets.may_write(parent, path, document) and succeeds(
            parent,
            tr("Saving {name}…", name=path.name),
            _FAILURE(),
            partial(chancelab_file.save, document, path),
        ):
            bench.open(document, path.absolute(), chancelab_file.stamp(path))
            bench.said.emit(
                tr("Your hand-in is “{name}”. It saves itself as you work.", name=path.name)
            )
            return
    bench.refused.emit(
        tr("Your answers need a file to be kept in. Press Begin, and choose a place.")
    )


def _wants_another(parent: QWidget, bench: Workbench, path: Path) -> bool:
    """Offers the hand-in that is there, and opens it if the student says so."""
    question = tr("You have begun this assignment already. Carry on?")
    text = tr(
        "The hand-in is {path}\n\nIf that is a namesake’s, cancel, and add an initial to your name.",
        path=path,
    )
    answer = dialogs.ask(parent, question, text, _CARRY_ON(), _AGAIN(), tr("Cancel"))
    if answer == _CARRY_ON():
        open_file(parent, bench, path)
    return answer == _AGAIN()


def _folders(assignment: Path | None) -> list[Path]:
    """Where a hand-in is likely to be, the likeliest first."""
    places = QStandardPaths.StandardLocation
    usual = map(QStandardPaths.writableLocation, (places.DocumentsLocation, places.DesktopLocation))
    own = [Path(folder) for folder in (*usual, QDir.homePath()) if folder]
    return list(dict.fromkeys([*([assignment.parent] if assignment else []), *own]))


def _writable(folders: list[Path]) -> Path:
    """In the student's own home: not on a class's share, nor where a mail program unpacks."""
    home, temporary = Path(QDir.homePath()), Path(tempfile.gettempdir())
    own = (one for one in folders if one.is_relative_to(home) and os.access(one, os.W_OK))
    return next((one for one in own if not one.is_relative_to(temporary)), home)

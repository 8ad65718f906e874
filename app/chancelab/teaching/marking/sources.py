"""The three things that marking needs: the assignment, the hand-ins and the class list."""

import os
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from chancelab.teaching.marking.state import Marking
from chancelab.widgets import dialogs
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.file_targets import EXPERIMENTS
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text, set_role, tip
from chancelab.wording import phrases
from chancelab_core.saving import chancelab_file
from chancelab_core.support.translation import tr


class _Source(Box):
    def __init__(self, title: str, wanted: str, *buttons: Button) -> None:
        self.name, self._wanted = Text(), wanted
        items = Text(title, "title"), self.name, None, Bar(*buttons, gap=6)
        super().__init__(*items, least_width=200, spacing=4, padding=8)

    def show_path(self, path: Path | None) -> None:
        self.name.setText(f"✓ {phrases.short(path.name, 40)}" if path else self._wanted)
        self.name.setToolTip(tip(str(path or "")))
        set_role(self.name, "good" if path else "muted")


class Sources(QWidget):
    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self._marking = marking
        self.assignment = Button(tr("Choose the assignment…"), self._choose_assignment)
        self.zip = Button(tr("Choose a zip…"), self._choose_zip)
        self.folder = Button(tr("A folder…"), self._choose_folder)
        self.again = Button(tr("Mark again"), self._mark_again)
        self.again.setToolTip(tip(tr("For late work. Your scores, comments and choices are kept.")))
        self.class_list = Button(tr("Choose a class list…"), self._choose_list)
        self._cards = (
            _Source(tr("The assignment"), tr("The file that you gave out."), self.assignment),
            _Source(
                tr("The hand-ins"),
                tr("The zip of all submissions from Moodle or Canvas, or a folder."),
                *(self.zip, self.folder, self.again),
            ),
            _Source(
                tr("The class list"),
                tr("Moodle’s grading worksheet, Canvas’s gradebook, or any table of names."),
                self.class_list,
            ),
        )
        self.setLayout(row(*zip(self._cards, (3, 4, 3), strict=True)))

    def refresh(self) -> None:
        marking = self._marking
        paths = (marking.given_out, marking.source, marking.listed)
        for card, path in zip(self._cards, paths, strict=True):
            card.show_path(path)
        self.again.setVisible(bool(marking.assignment and marking.source))
        for button in (self.assignment, self.zip, self.class_list):
            set_role(button, "primary" if button is self.wanted else "")

    @property
    def wanted(self) -> Button | None:
        """The button for the first thing that is missing."""
        marking = self._marking
        given = (marking.given_out, marking.result, marking.listed)
        buttons = (self.assignment, self.zip, self.class_list)
        return next((b for b, there in zip(buttons, given, strict=True) if not there), None)

    def take_soon(self, paths: list[Path]) -> None:
        """Dropped files, once the program that they came from has been let go."""
        QTimer.singleShot(0, self, lambda: self._take(paths))

    def _take(self, paths: list[Path]) -> None:
        marking = self._marking
        given = [path for path in paths if path.suffix.lower() == chancelab_file.SUFFIX]
        sent = [p for p in paths if p.suffix.lower() == ".zip" or os.path.isdir(p)]  # noqa: PTH112
        lists = [path for path in paths if path not in given + sent]
        if max(map(len, (given, sent, lists))) > 1 or (given and marking.assignment):
            marking.refused.emit(
                tr("Drop one zip, or one folder, that holds all the hand-ins. Put late ones in it.")
            )
            return
        takers = marking.open_assignment, marking.open_list, marking.collect
        for take, some in zip(takers, (given, lists, sent), strict=True):
            for path in some:
                take(path)

    def _choose(self, title: str, kinds: str, take: Callable[[Path], None]) -> None:
        near = self._marking.source or self._marking.given_out
        kinds = tr("{kinds};;All files (*)", kinds=kinds)
        if path := dialogs.file_to_open(self, title, kinds, near):
            take(path)

    def _choose_assignment(self) -> None:
        title = tr("The assignment that you gave out")
        self._choose(title, EXPERIMENTS(), self._marking.open_assignment)

    def _choose_zip(self) -> None:
        self._choose(tr("The zip of hand-ins"), tr("Zip files (*.zip)"), self._marking.collect)

    def _choose_list(self) -> None:
        kinds = tr("Tables (*.csv *.tsv *.txt *.xlsx *.xls *.ods)")
        self._choose(tr("The class list"), kinds, self._marking.open_list)

    def _choose_folder(self) -> None:
        near = self._marking.source or self._marking.given_out
        title = tr("The folder of hand-ins")
        if path := dialogs.folder_to_open(self, title, near.parent if near else Path.home()):
            self._marking.collect(path)

    def _mark_again(self) -> None:
        assert self._marking.source
        self._marking.collect(self._marking.source)

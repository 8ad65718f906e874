"""The class that is being marked, and the files that it came from. Stages tell it; it signals."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from chancelab.teaching.marking.saver import Saver
from chancelab.widgets import dialogs, file_targets
from chancelab.widgets.progress_dialog import attempt, succeeds
from chancelab_core.course.classroom import assigning, enrolling, key_workers, marking
from chancelab_core.course.classroom.collecting import class_list
from chancelab_core.course.classroom.collecting.class_list import ClassList
from chancelab_core.course.classroom.scoring import teacher_work
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.teacher_work import TeacherWork
from chancelab_core.document.assignment import Assignment
from chancelab_core.saving.overwriting import Recognises
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr

Decision = Callable[[MarkedClass], MarkedClass]


class Files(NamedTuple):
    given_out: Path
    source: Path | None
    listed: Path | None


class Marking(QObject):
    changed = Signal()
    said = Signal(str)
    refused = Signal(str)

    def __init__(self, window: QWidget, last: Files | None = None) -> None:
        super().__init__(window)
        self._window, self.last = window, last
        self.assignment: Assignment | None = None
        self.given_out: Path | None = None
        self.source: Path | None = None
        self.listed: Path | None = None
        self.result: MarkedClass | None = None
        self.saver = Saver(self)
        self._roll: ClassList | None = None
        self._work = TeacherWork("")
        self._written: list[Path] = []

    @property
    def marked(self) -> MarkedClass:
        assert self.result, "only Collect is shown before there are marks"
        return self.result

    @property
    def files(self) -> Files | None:
        return Files(self.given_out, self.source, self.listed) if self.given_out else None

    # Collecting. A step that fails or is cancelled changes nothing.

    def resume(self) -> None:
        """With the files that were open when the window was last closed."""
        assert self.last
        self.open_assignment(self.last.given_out)
        if self.assignment and self.last.listed and self.last.listed != self.listed:
            self.open_list(self.last.listed)
        if self.assignment and self.last.source and self.last.source != self.source:
            self.collect(self.last.source)

    def open_assignment(self, path: Path) -> None:
        """With the hand-ins and the class list that it was last marked from."""

        def read(_: Progress) -> tuple[Assignment, TeacherWork]:
            found = assigning.load(path)
            return found, teacher_work.load(found, teacher_work.path_for(found, path))

        if not self.may_leave():
            return
        if not (opened := attempt(self._window, tr("Opening…"), tr("Nothing was marked."), read)):
            return
        if self.assignment and self.assignment.id != opened[0].id and self.result:
            self.source = self.listed = self._roll = None
        (self.assignment, self._work), self.given_out, self.result = opened, path, None
        self.saver.begin(teacher_work.path_for(self.assignment, path))
        self.changed.emit()
        if not self.listed and os.path.isfile(self._work.class_list):  # noqa: PTH113 (may raise)
            self.open_list(Path(self._work.class_list))
        if self.source or os.path.exists(self._work.source):  # noqa: PTH110
            self.collect(self.source or Path(self._work.source))

    def open_list(self, path: Path) -> None:
        def read(progress: Progress) -> tuple[ClassList, MarkedClass | None]:
            roll = class_list.read(path, progress)
            return roll, self.result and MarkedClass.of(self.result.book, roll, self._work)

        failure = tr("The class list was not read.")
        if found := attempt(self._window, tr("Reading the class list…"), failure, read):
            (self._roll, self.result), self.listed = found, path
            self._note_files()

    def collect(self, source: Path) -> None:
        assignment, before = self.assignment, self.result
        own = [*filter(None, (self.given_out, self.listed, self.saver.path)), *self._written]

        def mark(progress: Progress) -> MarkedClass:
            assert assignment
            workers = key_workers.worth_starting()
            book = marking.mark_folder(assignment, source, progress, own, workers)
            return MarkedClass.of(book, self._roll, self._work)

        if assignment:
            marked = attempt(self._window, tr("Marking…"), tr("Nothing was marked."), mark)
            if not marked:
                return
            self.result = marked
        self.source = source
        self._note_files()
        if before and self.result:
            new, changed = self.result.arrivals_since(before)
            words = tr("Marked again: {new} new, {changed} changed.", new=new, changed=changed)
            self.said.emit(words)

    def _note_files(self) -> None:
        """They are saved with the teacher's work, but do not by themselves make a file of it."""
        if self.result:
            source, listed = (str(p.absolute()) if p else "" for p in (self.source, self.listed))
            self.result = self.result.with_work(source=source, class_list=listed)
            before, self._work = self._work, self.result.work
            if before != self._work and (before.students or before.points or before.matches):
                self.saver.keep(self._work)
        self.changed.emit()

    # Deciding

    def decide(self, decision: Decision) -> bool:
        try:
            self._accept(decision(self.marked))
        except InputError as error:
            self.refused.emit(str(error))
            return False
        return True

    def regroup(self, decision: Decision) -> None:
        """For a decision after which everyone is matched again, which takes a large class a while."""
        before, failure = self.marked, tr("Nothing was changed.")
        if after := attempt(self._window, tr("Matching…"), failure, lambda _: decision(before)):
            self._accept(after)

    def _accept(self, marked: MarkedClass) -> None:
        self.result, self._work = marked, marked.work
        self.saver.keep(marked.work)
        self.said.emit("")
        self.changed.emit()

    # Writing

    def save_file(
        self,
        title: str,
        kinds: str,
        name: Path,
        earlier: Recognises,
        write: Callable[[Path, Progress], object],
    ) -> Path | None:
        """It is suggested beside the hand-ins, with the assignment's title before its name."""
        assert self.source and self.assignment
        whole = enrolling.file_name(self.assignment.title, name.stem, suffix=name.suffix)
        path = file_targets.choose(self._window, title, kinds, self.source.parent / whole, earlier)
        if not path or not succeeds(
            self._window,
            tr("Writing {name}…", name=path.name),
            tr("Nothing was written."),
            lambda progress: write(path, progress),
        ):
            return None
        self._written.append(path)
        self.said.emit(tr("Saved {name} in {folder}.", name=path.name, folder=path.parent))
        return path

    def save_elsewhere(self) -> bool:
        title, name = tr("Save your marking"), Path(self.saver.path.name)
        path = file_targets.choose(self._window, title, tr("JSON (*.json)"), name, lambda _: False)
        if not path:
            return False
        self.saver.path = path
        self.saver.keep(self._work)
        if saved := self.saver.flush():
            dialogs.tell(
                self._window,
                tr("Your marking is saved in {folder}.", folder=path.parent),
                tr(
                    "To go on another day, keep it in one folder with the assignment, under the "
                    "name “{name}”.",
                    name=name,
                ),
            )
        return saved

    def may_leave(self) -> bool:
        elsewhere, lose, stay = tr("Save it elsewhere…"), tr("Lose it"), tr("Go back")
        while not self.saver.flush():
            heading = tr("Your latest marking is not saved.")
            answer = dialogs.ask(self._window, heading, self.saver.problem, elsewhere, lose, stay)
            if answer != elsewhere:
                return answer == lose
            self.save_elsewhere()
        return True

"""New, open, save and export. Work is never lost without a question."""

import os
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from chancelab.files.autosave import Autosave
from chancelab.files.loading import open_file
from chancelab.files.recovery import Recovery
from chancelab.files.resuming import Resuming
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs, file_targets
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.progress_dialog import succeeds
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file, overwriting
from chancelab_core.saving.csv_export import EXPORTS
from chancelab_core.support.translation import Phrase, listed, tr

_BOTH_KEPT = Phrase("Both versions are kept.")


class FileActions(QObject):
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._window, self._bench = window, bench
        self.autosave = Autosave(self, bench)
        self.recovery = Recovery(window, bench, self.autosave)
        self.resuming = Resuming(window, bench, self.autosave, self.recovery)
        bench.alert.place_wanted.connect(self.save_as)
        bench.alert.save_wanted.connect(self.save)

    @property
    def _front(self) -> QWidget:
        """Saving can also be asked for from inside the report's dialog."""
        return QApplication.activeModalWidget() or self._window

    def begin(self, path: Path | None) -> None:
        if path:
            self.open(path)
        elif self.resuming.is_on:
            self.resuming.reopen(self.open)
        else:
            self.recovery.offer(None)

    def may_close(self, page: str) -> bool:
        """Whether the present work will be back at the next start, is saved, or is let go."""
        finish_typing()
        if not (self.autosave.leave_for_next_start() or self.may_leave()):
            return False
        self.resuming.note_place(page)
        return True

    def may_leave(self) -> bool:
        """Whether the present work is saved, or the user lets it go."""
        bench = self._bench
        finish_typing()
        bench.collecting.emit()
        if bench.document.is_hand_in:
            path = bench.path
            self.autosave.flush()
            if bench.path != path and not bench.unsaved:
                dialogs.tell(self._window, _BOTH_KEPT(), bench.alert.text)
        if not bench.unsaved:
            return True
        save, discard = tr("Save"), tr("Don’t save")
        text = tr("Not saved yet: {work}.", work=listed(_at_stake(bench.document, bench.saved)))
        answer = dialogs.ask(
            self._window, tr("Save your work first?"), text, save, discard, tr("Cancel")
        )
        return self.save() if answer == save else answer == discard

    def new(self) -> None:
        if self.may_leave():
            self._bench.open(Document(Experiment.start()), None)

    def recover(self) -> None:
        if not self.recovery.left_behind():
            self._bench.said.emit(tr("No unsaved work has been left behind here."))
        elif self.may_leave():
            self.recovery.offer_all()

    def choose_and_open(self) -> None:
        from chancelab.importer.flow import TABLES

        kinds = tr(
            "Experiments and tables (*{suffix} {tables});;All files (*)",
            suffix=chancelab_file.SUFFIX,
            tables=TABLES,
        )
        if path := dialogs.file_to_open(self._window, tr("Open"), kinds, self._bench.path):
            self.open(path)

    def open(self, path: Path) -> None:
        """An experiment replaces the open one. Anything else is taken for a table to import."""
        bench = self._bench
        if not chancelab_file.is_experiment(path):
            from chancelab.importer.flow import import_file

            import_file(self._window, bench, path)
        elif self.may_leave() and open_file(self._window, bench, path):
            if bench.document.is_hand_in:
                whose = tr(
                    "This is the hand-in of {student}.", student=bench.document.record.student
                )
                if os.access(path, os.W_OK) and os.access(path.parent, os.W_OK):
                    bench.said.emit(tr("{whose} It saves itself as you work.", whose=whose))
                else:
                    text = tr("{whose} It cannot be changed where it is.", whose=whose)
                    bench.alert.raise_alert(text, needs_place=True)
            self.recovery.offer(bench.path)

    def follow_file(self) -> None:
        """On coming back to the window: a hand-in that another window has carried on is read again."""
        bench = self._bench
        if (
            not bench.document.is_hand_in
            or self.autosave.paused
            or QApplication.activeModalWidget()
        ):
            return
        self.autosave.wait()
        path = bench.path
        if path and not bench.unsaved and chancelab_file.stamp(path) not in ("", bench.stamp):
            from chancelab_core.course.classroom.enrolling import is_hand_in_of

            assert bench.document.assignment
            same = is_hand_in_of(path, bench.document.assignment, bench.document.record.student)
            if same and open_file(self._window, bench, path):
                bench.said.emit(
                    tr(
                        "“{name}” was carried on in another window. This is the latest.",
                        name=path.name,
                    )
                )

    def save(self) -> bool:
        bench = self._bench
        bench.collecting.emit()
        if bench.path is None:
            return self.save_as()
        self.autosave.wait()
        if not bench.unsaved and chancelab_file.stamp(bench.path) == bench.stamp:
            return True
        parting = self.autosave.leave_changed_file()
        saved = self.save_to(bench.path)
        if parting:
            dialogs.tell(self._front, _BOTH_KEPT(), parting)
        return saved

    def save_as(self) -> bool:
        bench = self._bench
        bench.collecting.emit()
        suggestion = bench.path or Path(f"experiment{chancelab_file.SUFFIX}")
        while path := dialogs.file_to_write(
            self._front, tr("Save as"), file_targets.EXPERIMENTS(), suggestion
        ):
            if path == bench.path:
                return self.save()
            if file_targets.may_write(self._front, path, bench.document):
                return self.save_to(path)
        return False

    def save_to(self, path: Path) -> bool:
        with self.autosave.pausing():
            document = self._bench.document
            write = partial(chancelab_file.save, document, path)
            doing, failure = tr("Saving {name}…", name=path.name), tr("Your work was not saved.")
            if not succeeds(self._front, doing, failure, write):
                return False
            self._bench.mark_saved(document, path, chancelab_file.stamp(path))
        self._bench.alert.note_saved()
        return True

    def export(self, what: str) -> None:
        if self._bench.barred():
            return
        experiment, near, export = self._bench.experiment, self._bench.path, EXPORTS[what]
        suggestion = (near.parent if near else Path()) / f"{what}.csv"
        path = file_targets.choose(
            self._window,
            tr("Export as CSV"),
            tr("CSV (*.csv)"),
            suggestion,
            export.recognises,
        )
        failure = tr("Nothing was exported.")
        if path and succeeds(
            self._window,
            tr("Writing {name}…", name=path.name),
            failure,
            partial(export.write, experiment, path),
        ):
            self._bench.said.emit(tr("Exported to {name}.", name=path.name))

    def open_soon(self, path: Path) -> None:
        """For a file sent by another program. It waits until no dialog is open."""

        def open_if_free() -> None:
            if QApplication.activeModalWidget():
                QTimer.singleShot(200, self, open_if_free)
            else:
                self.open(path)

        QTimer.singleShot(0, self, open_if_free)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.open_soon(Path(event.file()))
            return True
        return False


def _at_stake(document: Document, saved: Document) -> list[str]:
    ours, theirs = document.record, saved.record
    work = overwriting.work_in(document, saved)
    if not work and (ours.answers, ours.places) != (theirs.answers, theirs.places):
        work.append(tr("your progress in the lessons"))
    own, before = (one.own_work.experiment for one in (document, saved))
    return work + [tr("changes to the experiment")] * (own != before or not work)

"""New, open, save and export. Work is never lost without a question."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication, QWidget

from chancelab import dialogs
from chancelab.loading import load
from chancelab.recovery import Recovery
from chancelab.waiting import succeeds
from chancelab.widgets.numbers import finish_typing
from chancelab.workbench import Workbench
from chancelab_core import storage
from chancelab_core.document import Document
from chancelab_core.experiment import Experiment
from chancelab_core.progress import Progress

EXPERIMENTS = f"Chance Lab experiments (*{storage.SUFFIX})"


class Filing(QObject):
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._window, self._bench = window, bench
        self.recovery = Recovery(window, bench)

    def begin(self, path: Path | None) -> None:
        """At launch: offer back what a crash left, which may be newer than the file asked for."""
        if not self.recovery.offer() and path:
            self.open(path)

    def may_leave(self) -> bool:
        """Whether the present work is saved, or the user lets it go."""
        finish_typing()
        if not self._bench.unsaved:
            return True
        answer = dialogs.ask(
            self._window,
            "Save this experiment first?",
            "It has changes that are not saved.",
            "Save",
            "Don’t save",
            "Cancel",
        )
        return self.save() if answer == "Save" else answer == "Don’t save"

    def new(self) -> None:
        if self.may_leave():
            self._bench.open(Document(Experiment.start()), None)

    def recover(self) -> None:
        if self.may_leave():
            self.recovery.offer(asked=True)

    def choose_and_open(self) -> None:
        from chancelab.importer.flow import TABLES

        kinds = f"Experiments and tables (*{storage.SUFFIX} {TABLES});;All files (*)"
        if path := dialogs.file_to_open(self._window, "Open", kinds, self._bench.path):
            self.open(path)

    def open(self, path: Path) -> None:
        """An experiment replaces the open one. Anything else is taken for a table to import."""
        if not storage.is_experiment(path):
            from chancelab.importer.flow import import_file

            import_file(self._window, self._bench, path)
        elif self.may_leave() and (document := load(self._window, path)):
            self._bench.open(document, path.absolute())

    def save(self) -> bool:
        return self.save_to(self._bench.path) if self._bench.path else self.save_as()

    def save_as(self) -> bool:
        bench = self._bench
        suggestion = bench.path or bench.suggested_path or Path(f"experiment{storage.SUFFIX}")
        path = dialogs.file_to_write(self._window, "Save the experiment", EXPERIMENTS, suggestion)
        return path is not None and self.save_to(path)

    def save_to(self, path: Path) -> bool:
        document = self._bench.document
        write = partial(storage.save, document, path)
        if not succeeds(
            self._window, f"Saving {path.name}…", "The experiment was not saved.", write
        ):
            return False
        self._bench.mark_saved(document, path)
        return True

    def export(self, what: str, write: Callable[[Experiment, Path, Progress], None]) -> None:
        if self._bench.barred():
            return
        experiment, near = self._bench.experiment, self._bench.path
        suggestion = (near.parent if near else Path()) / f"{what}.csv"
        path = dialogs.file_to_write(self._window, f"Export {what}", "CSV (*.csv)", suggestion)
        failure = "Nothing was exported."
        if path and succeeds(
            self._window, f"Writing {path.name}…", failure, partial(write, experiment, path)
        ):
            self._bench.said.emit(f"Exported the {what} to {path.name}.")

    def open_soon(self, path: Path) -> None:
        """For a file sent by another program, which should not have to wait on our dialogs."""
        if QApplication.activeModalWidget() is None:
            QTimer.singleShot(0, self, lambda: self.open(path))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self.open_soon(Path(event.file()))
            return True
        return False

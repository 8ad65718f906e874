"""Offering back the work that a crash or a log-out left in a spare copy."""

import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from chancelab.files import spares
from chancelab.files.autosave import Autosave
from chancelab.files.loading import load
from chancelab.files.spares import Spare
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

_LATER, _RESTORE, _DELETE = Phrase("Not now"), Phrase("Restore it"), Phrase("Delete it")


class Recovery(QObject):
    def __init__(self, window: QWidget, bench: Workbench, autosave: Autosave) -> None:
        super().__init__(window)
        self._window, self._bench, self._autosave = window, bench, autosave
        self._restored: Spare | None = None
        """It stays on the disk until its work has been saved."""
        bench.opened.connect(self._forget)
        bench.changed.connect(self._discard_once_saved)

    def offer(self, file: Path | None) -> None:
        """For the file just opened, or at a start without one. A copy gets one question."""
        found = spares.left_behind(file)
        if not self._ask_about([one for one in found if not one.was_offered]):
            self._mention(found)

    def restore_last(self) -> bool:
        """The latest work kept on the learner's own computer. If it fails, it is not tried again."""
        spare = next((one for one in spares.kept_whole() if not one.was_offered), None)
        if spare and self._restore(spare):
            return True
        if spare:
            spare.mark_offered()
        return False

    def mention_others(self) -> None:
        self._mention(self.left_behind())

    def _mention(self, found: list[Spare]) -> None:
        if found:
            self._bench.said.emit(
                tr(
                    "Unsaved work from {when} is kept. File ▶ Recover unsaved work has it.",
                    when=_when(found[0]),
                )
            )

    def left_behind(self) -> list[Spare]:
        path = self._bench.path
        beside = spares.left_behind(path) if path else []
        return [*beside, *spares.kept_whole(), *spares.left_behind(None)]

    def offer_all(self) -> None:
        self._ask_about(self.left_behind(), _DELETE())

    def _ask_about(self, found: list[Spare], *more: str) -> bool:
        for spare in found:
            whose = (
                tr("on “{name}”", name=spare.file.name)
                if spare.file
                else tr("that never had a file")
            )
            answer = dialogs.ask(
                self._window,
                tr("There is unsaved work {whose}, from {when}.", whose=whose, when=_when(spare)),
                tr("Restore it if it is yours. If not, it is kept for whoever left it."),
                _LATER(),
                _RESTORE(),
                *more,
                escape=_LATER(),
            )
            if not spare.is_whole:
                spare.mark_offered()
            if answer == _DELETE():
                spare.discard()
            elif answer == _RESTORE() and self._restore(spare):
                return True
        return False

    def _restore(self, spare: Spare) -> bool:
        bench = self._bench

        def read(progress: Progress) -> Document:
            if spare.file:
                return chancelab_file.load(spare.path, progress)
            from chancelab_core.saving import spare_copy

            document, recipes = spare_copy.load(spare.path, progress)
            bench.recipes.update(recipes)
            return document

        if spare.is_whole and not spare.claim():  # another window has just taken it
            return False
        document = load(self._window, read)
        if document is None:
            spare.release()
            return False
        if spare.file:
            # If the file was saved after the copy was made, saving the copy must not replace it.
            stamp = ""
            with suppress(OSError):
                stamp = bench.stamp if spare.file.stat().st_mtime <= spare.written else ""
            bench.open(document, spare.file, stamp, bench.saved)
        else:
            bench.open(document, None, saved=Document(Experiment.start()))
        if spare.is_whole:
            spare.mark_fresh()
            self._autosave.adopt(spare)
        else:
            self._restored = spare
        return True

    @Slot()
    def _forget(self) -> None:
        self._restored = None

    @Slot()
    def _discard_once_saved(self) -> None:
        if self._restored and self._bench.path and not self._bench.unsaved:
            self._restored.discard()
            self._restored = None


def _when(spare: Spare) -> str:
    return time.strftime("%A %d %B at %H:%M", time.localtime(spare.written))

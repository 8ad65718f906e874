"""On the learner's own computer, the lab reopens where they left off."""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from chancelab.files import own_computer, spares
from chancelab.files.autosave import Autosave
from chancelab.files.own_computer import Place
from chancelab.files.recovery import Recovery
from chancelab.page import catalogue
from chancelab.state.workbench import Workbench
from chancelab.widgets import dialogs
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr


class Resuming(QObject):
    def __init__(
        self, window: QWidget, bench: Workbench, autosave: Autosave, recovery: Recovery
    ) -> None:
        super().__init__(window)
        self._window, self._bench = window, bench
        self._autosave, self._recovery = autosave, recovery
        self._noted: tuple[Path | None, bool] | None = None
        """The file last noted, or with none, whether there was work. None until there is either."""
        bench.changed.connect(self._note_other_work)

    @property
    def is_on(self) -> bool:
        return own_computer.is_marked()

    def turn(self, on: bool) -> None:
        if self._turn_on() if on else self._turn_off():
            self._autosave.flush()  # the copy of this window's work moves, and changes its kind

    def reopen(self, open_file: Callable[[Path], object]) -> None:
        """At a start without a file."""
        bench, place = self._bench, own_computer.last_place()
        if place.file and not os.path.isfile(place.file):  # noqa: PTH113 (is_file may raise)
            self._recovery.offer(None)
            text = tr(
                "Your last file is no longer at “{path}”. If it has moved, use File ▶ Open.",
                path=place.file,
            )
            bench.said.emit(text)
            return
        if place.file:
            open_file(Path(place.file))
        elif not self._recovery.restore_last():
            self._recovery.offer(None)
        if place.page in catalogue.pages():
            bench.page_wanted.emit(place.page)
        self._recovery.mention_others()

    def note_place(self, page: str = "") -> None:
        """A window in which nothing was done does not displace another's file."""
        if self.is_on and (self._noted or not own_computer.last_place().file):
            with suppress(InputError):
                own_computer.mark(Place(str(self._bench.path or ""), page))

    @Slot()
    def _note_other_work(self) -> None:
        """At once, and not only on closing, in case of a crash."""
        path = self._bench.path
        work = (path, not path and self._bench.unsaved)
        if work != (self._noted or (None, False)):
            self._noted = work
            self.note_place()

    def _turn_on(self) -> bool:
        keep = tr("It is my own")
        text = tr(
            "The lab will open where you left off. Work that has no file is kept on this computer, "
            "with your name, your words and your tables. Anyone who starts the lab under this "
            "login will see it."
        )
        heading = tr("Is this computer your own?")
        if dialogs.ask(self._window, heading, text, keep, tr("Cancel")) != keep:
            return False
        try:
            own_computer.mark(Place(str(self._bench.path or "")))
        except InputError as error:
            dialogs.tell(self._window, tr("The lab cannot keep your work here."), str(error))
            return False
        return True

    def _turn_off(self) -> bool:
        if others := len(spares.kept_whole()):
            delete, cancel = tr("Delete it"), tr("Cancel")
            heading = counted(
                "{count} piece of unsaved work from another window would be deleted.",
                "{count} pieces of unsaved work from other windows would be deleted.",
                others,
            )
            text = tr("To save it first, use File ▶ Recover unsaved work.")
            if dialogs.ask(self._window, heading, text, cancel, delete, escape=cancel) != delete:
                return False
        self._autosave.clear()
        own_computer.forget()
        self._bench.said.emit(
            tr("Your last work could not be deleted from “{path}”.", path=own_computer.folder())
            if self.is_on or spares.kept_whole()
            else tr("The lab has forgotten your last work. Your saved files are as they were.")
        )
        return True

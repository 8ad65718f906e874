"""A spare copy of unsaved work, which a crash leaves behind and a clean exit does not.

Each running lab has a folder of its own and holds a lock in it. A folder whose lock can be taken
belongs to a lab that has died.
"""

import os
import shutil
import time
from contextlib import suppress
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer, Slot
from PySide6.QtWidgets import QWidget

from chancelab import dialogs, preferences
from chancelab.loading import load
from chancelab.workbench import Workbench
from chancelab.worker import Job
from chancelab_core import storage
from chancelab_core.document import Document
from chancelab_core.record import same_name

DELAY = 2_000
"""Milliseconds from a change to its spare copy."""
_COPY = "work.recovery"
_KEEP_DAYS = 30


class Recovery(QObject):
    def __init__(self, window: QWidget, bench: Workbench) -> None:
        super().__init__(window)
        self._window, self._bench = window, bench
        self._root = preferences.folder() / "recovery"
        self._folder = self._root / os.urandom(8).hex()
        self._lock = _lock_of(self._folder)
        self._job: Job | None = None
        self._kept: Document | None = None
        self._timer = QTimer(self, singleShot=True, interval=DELAY)
        self._timer.timeout.connect(self.keep)
        bench.changed.connect(self._note_change)

    @Slot()
    def _note_change(self) -> None:
        if not self._bench.unsaved:
            self.clear()
        elif not self._timer.isActive():
            self._timer.start()

    @Slot()
    def keep(self) -> None:
        """Write the spare copy. Where that is not possible, the lab goes on without one."""
        document = self._bench.document
        if self._job and not self._job.isFinished():
            self._timer.start()
        elif document is not self._kept and self._claim_folder():
            self._stop()
            self._kept, path = document, self._folder / _COPY
            self._job = Job(lambda progress: storage.save(document, path, progress))
            self._job.start()
            size = sum(document.experiment.arrays.values())
            self._timer.setInterval(DELAY + size // 6_000)  # spare the disk a large table

    def clear(self) -> None:
        self._timer.stop()
        self._stop()
        self._kept = None
        if self._lock.isLocked():
            _remove(self._folder, self._lock)

    def offer(self, asked: bool = False) -> bool:
        """Offer what dead labs left, newest first. Work under a name needs that name."""
        found = False
        for folder in self._left_behind():
            lock = _lock_of(folder)
            if not lock.tryLock(0):
                continue
            found = True
            restored = self._offer_one(folder, lock)
            lock.unlock()
            if restored:
                return True
        if asked and not found:
            self._bench.said.emit("No unsaved work has been left behind on this login.")
        return False

    def _offer_one(self, folder: Path, lock: QLockFile) -> bool:
        path = folder / _COPY
        try:
            written = path.stat().st_mtime
        except OSError:
            written = 0
        if time.time() - written > _KEEP_DAYS * 86_400:
            _remove(folder, lock)
            return False
        when = time.strftime("%A %d %B at %H:%M", time.localtime(written))
        answer = dialogs.ask(
            self._window,
            "Chance Lab did not close properly.",
            f"There is unsaved work from {when}.",
            "Restore it",
            "Delete it",
            "Not mine",
        )
        if answer == "Not mine":
            return False
        document = load(self._window, path)
        if document and not self._is_theirs(document.record.student):
            return False
        if answer == "Delete it":
            _remove(folder, lock)
            return False
        if document:
            self._bench.open(document, None, saved=False)
            if document.assignment:
                from chancelab_core.course.enrolling import file_name

                name = file_name(document.assignment.title, document.record.student)
                self._bench.suggested_path = Path(name)
            with suppress(OSError):  # until the next copy is written, this one is the spare
                if self._claim_folder():
                    path.replace(self._folder / _COPY)
            _remove(folder, lock)
        return document is not None

    def _is_theirs(self, student: str) -> bool:
        if not student:
            return True
        name = dialogs.ask_for_text(self._window, "This work carries a name. Type yours:")
        same = name is not None and same_name(name, student)
        if name is not None and not same:
            dialogs.tell(
                self._window, "That is not the name on this work.", "It is kept for its owner."
            )
        return same

    def _left_behind(self) -> list[Path]:
        try:
            others = [folder for folder in self._root.iterdir() if folder != self._folder]
            return sorted(others, key=lambda folder: -folder.stat().st_mtime)
        except OSError:
            return []

    def _claim_folder(self) -> bool:
        with suppress(OSError):
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
        return self._lock.isLocked() or self._lock.tryLock(0)

    def _stop(self) -> None:
        job, self._job = self._job, None
        if job:
            job.stop()


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder / "lock"))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock


def _remove(folder: Path, lock: QLockFile) -> None:
    with suppress(OSError):
        (folder / _COPY).unlink()
    lock.unlock()
    shutil.rmtree(folder, ignore_errors=True)

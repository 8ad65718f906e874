"""Saving the teacher's work as they go, without making them wait."""

from pathlib import Path

from PySide6.QtCore import QObject, QTimer, Signal, Slot

from chancelab.state.jobs import Job
from chancelab_core.course.classroom.scoring import teacher_work
from chancelab_core.course.classroom.scoring.teacher_work import TeacherWork
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_DELAY = 400  # milliseconds, in which several changes become one write


class Saver(QObject):
    changed = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.path = Path()
        self.waiting: TeacherWork | None = None
        """Work that is not yet in the file. A failed write leaves it here."""
        self.problem = ""
        self.has_saved = False
        self._known = {self.path: _stamp(self.path)}
        """How the file was when this window last read or wrote it."""
        self._writing: tuple[Job, TeacherWork] | None = None
        self._timer = QTimer(self, singleShot=True, interval=_DELAY)
        self._timer.timeout.connect(self._write)

    def begin(self, path: Path) -> None:
        self.path, self.waiting, self.problem, self.has_saved = path, None, "", False
        self._known = {path: _stamp(path)}
        self.changed.emit()

    def keep(self, work: TeacherWork) -> None:
        self.waiting = work
        if not self._timer.isActive():
            self._timer.start()
        self.changed.emit()

    def flush(self) -> bool:
        """Write now, and say whether everything is saved."""
        self._finish()
        self._write()
        self._finish()
        self._timer.stop()
        return self.waiting is None

    @Slot()
    def _write(self) -> None:
        work, path = self.waiting, self.path
        if work and not self._writing:
            job = Job(lambda _: self._save(work, path))
            self._writing = job, work
            job.finished.connect(self._collect)
            job.start()

    def _save(self, work: TeacherWork, path: Path) -> None:
        now = _stamp(path)
        if now and self._known.get(path, now) != now:
            raise InputError(
                tr("Another window has saved marking in “{name}” meanwhile.", name=path.name)
            )
        teacher_work.save(work, path)
        self._known[path] = _stamp(path)

    @Slot()
    def _collect(self) -> None:
        if self._writing and self._writing[0] is self.sender():
            self._finish()

    def _finish(self) -> None:
        if not self._writing:
            return
        (job, work), self._writing = self._writing, None
        job.wait()
        self.problem = str(job.error or "")
        if self.waiting is not work:
            self._timer.start()
        elif not job.error:
            self.waiting, self.has_saved = None, True
        self.changed.emit()
        if job.error and not isinstance(job.error, InputError):
            raise job.error


def _stamp(path: Path) -> int | None:
    try:
        return hash(path.read_bytes())
    except OSError:
        return None

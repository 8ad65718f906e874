"""A page's slow figure, worked out on another thread while the window goes on."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal, Slot

from chancelab.state.jobs import Job
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

_T = TypeVar("_T")


class BackgroundResult(QObject, Generic[_T]):
    """Holds the result for the latest key only. A newer request cancels the one before."""

    changed = Signal()
    progressed = Signal(float)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._key: object = None
        self._result: _T | None = None
        self._job: Job | None = None
        self._running: list[Job] = []
        self.cancelled = False
        self.problem = ""
        """Why there is no result, if the input was at fault."""

    @property
    def busy(self) -> bool:
        return self._job is not None

    @property
    def why_none(self) -> str:
        return self.problem or (tr("Cancelled.") if self.cancelled else tr("Working…"))

    def get(self, key: object, work: Callable[[Progress], _T], quick: bool = False) -> _T | None:
        """The result for this key, or None for now. Quick work is done on the spot."""
        if key != self._key:
            self.forget()
            self._key = key
            if quick:
                try:
                    self._result = work(unwatched)
                except InputError as error:
                    self.problem = str(error)
            else:
                self._job = Job(work)
                self._running.append(self._job)
                self._job.progressed.connect(self.progressed)
                self._job.finished.connect(self._collect)
                self._job.start()
        return self._result

    def forget(self) -> None:
        """Drop the result or the work under way, so that the next request starts afresh."""
        if self._job:
            self._job.requestInterruption()
        self._key, self._result, self._job, self.cancelled, self.problem = (
            None,
            None,
            None,
            False,
            "",
        )

    def cancel(self) -> None:
        """Stop, and stay stopped until something else is asked for."""
        if self._job:
            self._job.requestInterruption()
            self._job, self.cancelled = None, True
            self.changed.emit()

    def stop(self) -> None:
        """Leave no thread behind."""
        self.forget()
        while self._running:
            self._running.pop().stop()

    @Slot()
    def _collect(self) -> None:
        job = self.sender()
        if not isinstance(job, Job) or job not in self._running:
            return
        job.wait()
        self._running.remove(job)
        if job is self._job:
            self._job, self._result = None, job.result
            self.problem = str(job.error) if isinstance(job.error, InputError) else ""
            self.cancelled = job.error is not None
            self.changed.emit()
            if job.error and not self.problem:
                raise job.error

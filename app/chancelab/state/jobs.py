"""Work on other threads. A job is given values, touches no widget, and can always be cancelled."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QThread, Signal

from chancelab_core.models import training
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.models.training import History
from chancelab_core.support.progress import Cancelled, Progress

_FRAME = 1 / 40  # seconds between progress signals: more would only starve the window


class Job(QThread):
    """Runs `work(progress)` once. When it has finished it holds a result or an error."""

    progressed = Signal(float)

    def __init__(self, work: Callable[[Progress], Any]) -> None:
        super().__init__()
        self._work = work
        self._reported = self._resume = 0.0
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            self.result = self._work(self._progress)
        except Exception as error:  # for the window to show, on its own thread
            self.error = error
        finally:
            del self._work

    def stop(self) -> None:
        self.requestInterruption()
        self.wait()

    def give_way(self, seconds: float) -> None:
        """Rest a moment. Building a dialog takes ten times as long beside busy Python."""
        self._resume = time.monotonic() + seconds

    def _progress(self, share: float) -> None:
        if (rest := self._resume - time.monotonic()) > 0:
            time.sleep(rest)
        if self.isInterruptionRequested():
            raise Cancelled
        if time.monotonic() - self._reported >= _FRAME:
            self._reported = time.monotonic()
            self.progressed.emit(share)


class TrainingWorker(Job):
    """One batch of updates, stretched to last at least `seconds` so that it can be watched."""

    accepted = Signal(object, object)
    """The worker and the history of the whole batch, offered for acceptance."""

    def __init__(
        self, history: History, cases: Cases, rate: float, count: int, seconds: float
    ) -> None:
        super().__init__(self._train)
        self._history, self._cases, self._rate, self._seconds = history, cases, rate, seconds
        self.count = min(count, history.room)
        self.models: list[Parameters] = []
        """The provisional models so far. The list only grows, so the window may read it."""

    def _train(self, progress: Progress) -> None:
        began = time.monotonic()
        for model in training.batch(self._history, self._cases, self._rate, self.count):
            self.models.append(model)
            share = len(self.models) / self.count
            progress(share)
            while (early := began + share * self._seconds - time.monotonic()) > 0:
                time.sleep(min(early, 0.005))
                progress(share)
        self.accepted.emit(self, self._history.extended(self.models, self._rate))

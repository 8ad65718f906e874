"""Work on other threads. A job is given values, touches no widget, and can always be cancelled."""

import time
from collections.abc import Callable
from typing import Any

from PySide6.QtCore import QThread, Signal

from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.classifiers.logistic_model import LogisticModel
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


class ModelWorker(Job):
    """Makes a new model, which counts only once the workbench has accepted it."""

    accepted = Signal(object, object)
    """The worker and its model, offered for acceptance."""

    def __init__(self, make: Callable[[Progress], AnyModel], count: int = 0) -> None:
        super().__init__(lambda progress: self.accepted.emit(self, make(progress)))
        self.count = count
        """The updates that it will make, if it works by updates."""
        self.models: list[Parameters] = []
        """The provisional models so far. The list only grows, so the window may read it."""


class TrainingWorker(ModelWorker):
    """One batch of updates, stretched to last at least `seconds` so that it can be watched."""

    def __init__(
        self, history: History, cases: Cases, rate: float, count: int, seconds: float
    ) -> None:
        super().__init__(self._train, min(count, history.room))
        self._history, self._cases, self._rate, self._seconds = history, cases, rate, seconds

    def _train(self, progress: Progress) -> LogisticModel:
        began = time.monotonic()
        for model in training.batch(self._history, self._cases, self._rate, self.count):
            self.models.append(model)
            share = len(self.models) / self.count
            progress(share)
            while (early := began + share * self._seconds - time.monotonic()) > 0:
                time.sleep(min(early, 0.005))
                progress(share)
        return LogisticModel(self._history.extended(self.models, self._rate))

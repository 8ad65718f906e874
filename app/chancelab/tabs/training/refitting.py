"""Refitting as a slider or a row moves: at once if that is quick, and otherwise on letting go."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from PySide6.QtCore import QObject, Slot

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab_core.classifiers.curved_model import Shape
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import curves
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.progress import Progress, part
from chancelab_core.support.translation import tr

_FEW_ROWS = 1_100  # a thousand, and room for some added by hand
_FEW_TERMS = 70
_FEW_UPDATES = 300

Edit = Callable[[Data], Data]


def is_quick(data: Data, shape: Shape, *models: Model) -> bool:
    """Whether to fit on the window's thread. A repaired model is fitted many times over."""
    rows = max(len(data.training), len(data.validation))
    return (
        rows <= _FEW_ROWS
        and len(shape.polynomial(data)) <= _FEW_TERMS
        and all(one.updates <= _FEW_UPDATES for one in models)
        and all(one.unrepaired is one or rows <= _FEW_ROWS / 8 for one in models)
    )


@dataclass(frozen=True)
class _Request:
    """What has been asked for, and is too slow to do at once."""

    edits: tuple[Edit, ...] = ()
    shape: Shape | None = None

    def carried_out(self, experiment: Experiment, progress: Progress) -> Experiment:
        data = experiment.data
        for change in self.edits:
            progress(0)
            data = change(data)
        if self.edits:
            experiment = curves.with_rows(experiment, data, part(progress, 0, 0.4))
            experiment = curves.with_parked_refitted(experiment, part(progress, 0.4, 0.6))
        if self.shape:
            stage = part(progress, 0.6, 1) if self.edits else progress
            experiment = curves.with_shape(experiment, self.shape, stage)
        return experiment


class Refitter(QObject):
    """All that it is asked up to `release` makes one step of undo."""

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._bench = page.bench
        self.slow: BackgroundResult[Experiment] = page.slow()
        self.slow.changed.connect(self._accept)
        self._held: _Request | None = None
        """Until the slider or the row is let go."""
        self._running: tuple[Experiment, _Request] | None = None
        self._parked_are_stale = False

    @property
    def _waiting(self) -> _Request | None:
        """A new request takes over from the one under way, so it starts from that one."""
        return self._held or (self._running[1] if self._running and self.slow.busy else None)

    @property
    def shape(self) -> Shape:
        """What the sliders show, which may still be on its way."""
        return (self._waiting or _Request()).shape or curves.shape_of(self._bench.experiment)

    def reshape(self, shape: Shape) -> None:
        data, waiting = self._bench.experiment.data, self._waiting
        if reason := shape.why_not(data):
            self._bench.refuse(reason)
        elif waiting or not is_quick(data, shape):
            self._held = replace(waiting or _Request(), shape=shape)
            self._bench.changed.emit()
        else:
            self._bench.drag(lambda experiment: curves.with_shape(experiment, shape))

    def edit(self, change: Edit, rows: int = 0) -> bool:
        """Whether it was made at once. `rows` is the size of a new draw."""
        experiment, waiting = self._bench.experiment, self._waiting
        quick = is_quick(experiment.data, self.shape, experiment.model) and rows <= _FEW_ROWS
        if waiting or not quick:
            waiting = waiting or _Request()
            self._held = replace(waiting, edits=(*waiting.edits, change))
            return False
        self._bench.drag(lambda one: curves.with_rows(one, change(one.data)))
        self._parked_are_stale |= self._bench.experiment.data is not experiment.data
        return True

    @Slot()
    def release(self) -> None:
        request, self._held = self._held, None
        if self._parked_are_stale:
            self._parked_are_stale = False
            self._bench.drag(curves.with_parked_refitted)
        self._bench.release()
        if request:
            if not self._bench.barred():
                self._running = self._bench.experiment, request
                self.slow.forget()
                self._result(*self._running)
            self._bench.changed.emit()

    def _result(self, start: Experiment, request: _Request) -> Experiment | None:
        return self.slow.get(
            (start, request), lambda progress: request.carried_out(start, progress)
        )

    @Slot()
    def _accept(self) -> None:
        """Onto the present experiment, unless its rows or its models have changed meanwhile."""
        assert self._running
        (old, request), self._running = self._running, None
        new, problem, now = self._result(old, request), self.slow.problem, self._bench.experiment
        if not problem:  # which, if forgotten, would be taken for a fault of ours
            self.slow.forget()
        if self._held:  # it includes this request, and will be made on letting go
            return
        if new and (now.data, now.model, now.parked) == (old.data, old.model, old.parked):
            self._bench.edit(lambda one: replace(new, settings=one.settings))
        elif problem:
            self._bench.refused.emit(problem)
        else:
            self._bench.said.emit(tr("The fit was given up, and its change was not made."))
        self._bench.changed.emit()

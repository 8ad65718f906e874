"""The window's session, with signals. Controls tell it what the user wants; pages listen."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from weakref import WeakKeyDictionary

from PySide6.QtCore import QObject, Signal, Slot

from chancelab.state.jobs import ModelWorker, TrainingWorker
from chancelab.state.save_alert import SaveAlert
from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.data.dataset import Data
from chancelab_core.document.document import Document
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.models.logistic import Parameters
from chancelab_core.session import Session
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress
from chancelab_core.support.setting import Change
from chancelab_core.support.translation import Phrase, tr

if TYPE_CHECKING:
    from chancelab_core.course.lessons.rules import Rules

View = Literal["offer", "page", "lessons"]
_RUNNING = Phrase("Training is under way. Wait for it, or cancel it with Esc.")


class Workbench(QObject):
    changed = Signal()
    switched = Signal()
    """Another file, lesson or step has taken over. `changed` follows."""
    opened = Signal()
    """It is another file. `switched` follows."""
    collecting = Signal()
    """Whatever has been typed but not yet noted is wanted now."""
    progressed = Signal()
    """The running batch has more provisional models."""
    page_wanted = Signal(str)
    report_wanted = Signal()
    said = Signal(str)
    refused = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.saved = Document(Experiment.start())
        self.session = Session(self.saved)
        self.path: Path | None = None
        self.stamp = ""
        """Of the file as it was when this window last read or wrote it."""
        self.recipes: WeakKeyDictionary[Data, str] = WeakKeyDictionary()
        """How each imported table can be read again, should the lab crash."""
        self.alert = SaveAlert()
        self.view: View = "offer"
        """What the Guided panel shows while no lesson is under way."""
        self.job: ModelWorker | None = None
        self.pace = 1.0
        """The least number of seconds that a batch lasts."""

    @property
    def document(self) -> Document:
        return self.session.document

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def unsaved(self) -> bool:
        return self.document != self.saved

    @property
    def provisional(self) -> list[Parameters]:
        """The models of the running batch, none of which is accepted yet."""
        return list(self.job.models) if self.job else []

    @property
    def rules(self) -> "Rules | None":
        return self.session.rules

    # Changing the experiment

    def set(self, *changes: Change) -> None:
        self.edit(lambda experiment: experiment.set(*changes))

    def edit(self, change: Callable[[Experiment], Experiment]) -> None:
        """Make one change that can be undone, or say why it cannot be made."""
        self.drag(change)
        self.release()

    def preview(self, *changes: Change) -> None:
        self.drag(lambda experiment: experiment.set(*changes))

    def drag(self, change: Callable[[Experiment], Experiment]) -> None:
        """Show a change at once. All changes up to `release` make one entry for undo."""
        before = _training_of(self.experiment)
        try:
            if not self.session.preview(change):
                return
        except InputError as error:
            self.refuse(str(error))
            return
        if _training_of(self.experiment) != before:
            self._stop()
        self.changed.emit()

    def release(self) -> None:
        if self.session.commit():
            self._free_unused_rows()
            self.changed.emit()
            if (past := self.session.stack.past) and repair.was_lost(past[-1], self.experiment):
                self.said.emit(
                    tr(
                        "The repair is off, since the model under it has changed. Undo brings it back."
                    )
                )

    def _free_unused_rows(self) -> None:
        """Pinned moments and the saved copy keep their rows, but need nothing derived from them."""
        in_reach = {self.experiment.data, *(entry.data for entry in self.session.stack.past)}
        kept = {self.saved.experiment.data, *(moment.data for moment in self.document.moments)}
        for data in kept - in_reach:
            data.release()

    def refuse(self, reason: str) -> None:
        """Say why, and put back whatever the control was showing."""
        self.changed.emit()
        self.refused.emit(reason)

    def barred(self, importing: bool = False) -> bool:
        """Whether the lesson or assignment forbids it just now, having said why if so."""
        rules = self.rules
        reason = "" if not rules else rules.why_no_import if importing else rules.why_held
        if reason:
            self.refused.emit(reason)
        return bool(reason)

    def undo(self) -> None:
        self._stop()
        self.session.undo()
        self.changed.emit()

    def redo(self) -> None:
        self._stop()
        self.session.redo()
        self.changed.emit()

    # Changing what undo cannot reach

    def note(self, change: Callable[[Document], Document]) -> None:
        """Change the record, the pinned moments or the shelf, but not the experiment."""
        try:
            self.session.note(change)
        except InputError as error:
            self.refuse(str(error))
        else:
            self.changed.emit()

    def switch(self, document: Document) -> None:
        """Go on with another experiment in the same file. Undo does not cross over."""
        self._stop()
        self.session.switch(document)
        self.switched.emit()
        self.changed.emit()

    def move(self, change: Callable[[Document], Document]) -> None:
        """Into, through or out of a lesson."""
        self.release()
        self.switch(change(self.document))

    def show_view(self, view: View) -> None:
        self.view = view
        self.changed.emit()

    def open(
        self, document: Document, path: Path | None, stamp: str = "", saved: Document | None = None
    ) -> None:
        """`saved` is what the file holds, where that is not the document itself."""
        document = Session.resumed(document)
        self.saved, self.path, self.stamp = saved or document, path, stamp
        self.view = "lessons" if document.assignment else "page" if path or saved else "offer"
        self.alert.clear()
        self.opened.emit()
        self.switch(document)

    def mark_saved(self, document: Document, path: Path, stamp: str) -> None:
        self.saved, self.path, self.stamp = document, path, stamp
        self.changed.emit()

    # Training

    @property
    def why_not_train(self) -> str:
        return _RUNNING() if self.job else self.session.why_not_train

    @property
    def why_not_fit(self) -> str:
        return _RUNNING() if self.job else self.session.why_not_fit

    def fit(self) -> None:
        if reason := self.why_not_fit:
            self.said.emit(reason)
        else:
            self.make_model(partial(LogisticModel.best, self.experiment.data))

    def train(self, count: int) -> None:
        if reason := self.why_not_train:
            self.said.emit(reason)
            return
        pace = max(self.pace, rules.pace) if (rules := self.rules) else self.pace
        experiment, seconds = self.experiment, pace if count > 1 else 0
        cases, rate = experiment.data.training_cases, experiment.settings.rate
        self._start(TrainingWorker(experiment.history, cases, rate, count, seconds))

    def make_model(self, make: Callable[[Progress], AnyModel]) -> None:
        """In the worker, in place of any under way. The model goes into use when it is ready."""
        if not self.barred():
            self._stop()
            self._start(ModelWorker(make))

    def _start(self, job: ModelWorker) -> None:
        self.job = job
        self.job.progressed.connect(self.progressed)
        self.job.accepted.connect(self._accept)
        self.job.finished.connect(self._report_failure)
        self.job.start()
        self.changed.emit()

    def cancel(self) -> None:
        if self.job and not self.job.count:
            self._stop()
            self.changed.emit()
            self.said.emit(tr("Cancelled. The model is as it was."))
        elif self.job:
            self._stop()
            self.session.record_progress(cancelled=True)
            self.changed.emit()
            updates = self.experiment.history.updates
            self.said.emit(
                tr(
                    "Batch cancelled. The model is as it was, at update {updates}.",
                    updates=grouped(updates),
                )
            )

    def _stop(self) -> None:
        job, self.job = self.job, None
        if job:
            job.stop()

    @Slot(object, object)
    def _accept(self, job: ModelWorker, model: AnyModel) -> None:
        # A result may already be queued when its batch is cancelled; it is stale
        # unless it comes from the very job that is running now.
        if job is self.job:
            self._stop()
            self.said.emit("")  # clears "Training is under way"
            self.release()
            self.edit(lambda experiment: experiment.with_model(model))

    @Slot()
    def _report_failure(self) -> None:
        if self.job and (error := self.job.error):
            self._stop()
            self.refuse(
                str(error)
                if isinstance(error, InputError)
                else tr("The batch failed, and the model is as it was: {error}", error=repr(error))
            )


def _training_of(experiment: Experiment) -> tuple[object, ...]:
    """What a running batch was started from."""
    return experiment.data, experiment.model, experiment.settings.rate

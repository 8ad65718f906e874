"""One document being worked on: its rules, its commits and its undo.

The window and the commands both go through a session, so that they allow and record the same
things. A change that is not allowed raises `InputError` and changes nothing.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.document.document import OWN, Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.undo import UndoStack
from chancelab_core.support.limits import MAX_UPDATES
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

if TYPE_CHECKING:
    from chancelab_core.course.lessons.rules import Rules

Edit = Callable[[Experiment], Experiment]


class Session:
    def __init__(self, document: Document) -> None:
        self.document = document
        self.stack = UndoStack()
        self._committed: Experiment | None = None
        """The experiment as it was before the previews now under way, if there are any."""

    @property
    def experiment(self) -> Experiment:
        return self.document.experiment

    @property
    def rules(self) -> "Rules | None":
        """What the lesson or assignment allows. With neither, none of their code is loaded."""
        if not self.document.directed:
            return None
        from chancelab_core.course.lessons.rules import Rules

        return Rules(self.document)

    @property
    def why_not_train(self) -> str:
        if reason := self.experiment.model.why_no_updates:
            return reason
        if (rules := self.rules) and (reason := rules.why_held or rules.locks.get("batch", "")):
            return reason
        if self.experiment.is_fitted:
            return tr("This is the best fit already. Reset starts the updates from zero.")
        if not self.experiment.history.room:
            return tr(
                "The model has reached the limit of {max_updates} updates. Reset it to go on.",
                max_updates=grouped(MAX_UPDATES),
            )
        return ""

    @property
    def why_not_fit(self) -> str:
        if self.experiment.data.predictions:
            return self.experiment.model.why_no_updates
        if (rules := self.rules) and (reason := rules.why_held or rules.locks.get("fit")):
            return reason
        fitted = self.experiment.is_fitted or isinstance(self.experiment.model, CurvedModel)
        return tr("This is the best fit already.") if fitted else ""

    # Changing the experiment

    def edit(self, change: Edit) -> None:
        self.preview(change)
        self.commit()

    def preview(self, change: Edit) -> bool:
        """Make a change, and say whether it was one. All up to `commit` are one step of undo."""
        before = self.experiment
        after = change(before)
        if after == before:
            return False
        if rules := self.rules:
            rules.check_change(after)
        self._committed = self._committed or before
        self.document = self.document.with_experiment(after)
        return True

    def commit(self) -> bool:
        """Finish the previewed change, and say whether anything came of it."""
        before, self._committed = self._committed, None
        if before is None or before == self.experiment:
            return False
        self.stack.push(before)
        self.document = replace(self.document, experiment=before).committed(self.experiment)
        self.record_progress()
        return True

    def undo(self) -> None:
        self._travel(self.stack.undo)

    def redo(self) -> None:
        self._travel(self.stack.redo)

    def _travel(self, step: Edit) -> None:
        self.commit()
        self.document = self.document.with_experiment(step(self.experiment))
        self.record_progress()

    # Changing what undo cannot reach

    def note(self, change: Callable[[Document], Document]) -> None:
        """Change the record, the pinned moments or the shelf, but not the experiment."""
        self.commit()
        after = change(self.document)
        if rules := self.rules:
            rules.check_note(after)
        self.document = after
        self.record_progress()

    def record_progress(self, cancelled: bool = False) -> None:
        """Let the lesson see whether its step has been carried out."""
        if self.document.record.lesson:
            from chancelab_core.course.lessons import navigation

            self.document = navigation.record_progress(self.document, cancelled)

    @staticmethod
    def resumed(document: Document) -> Document:
        """A document that has just been opened, on a step that its lesson still has."""
        if not document.record.lesson:
            return document
        from chancelab_core.course.lessons import navigation

        return navigation.resumed(document)

    def switch(self, document: Document) -> None:
        """Go on with another experiment. Undo does not cross over."""
        self.document, self.stack, self._committed = document, UndoStack(), None

    @contextmanager
    def outside_the_lesson(self) -> Iterator[None]:
        """Work on the learner's own experiment. A lesson under way is afterwards as it was."""
        paused = self.document
        self.switch(paused.own_work)
        yield
        if lesson := paused.record.lesson:
            shelf = paused.shelf | {OWN: self.experiment}
            resumed = replace(self.document, experiment=paused.experiment, shelf=shelf)
            self.switch(resumed.with_record(lesson=lesson))

"""Setting work from the window. An assignment that is put aside waits while pages are arranged."""

from dataclasses import dataclass

from PySide6.QtWidgets import QWidget

from chancelab.page.host import PageHost
from chancelab.state.workbench import Workbench
from chancelab.teaching import parts_chooser
from chancelab.teaching.assignment_dialog import AssignmentDialog
from chancelab.teaching.question_dialog import QuestionDialog, TryOut
from chancelab.widgets import dialogs
from chancelab.widgets.file_targets import EXPERIMENTS
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.course.classroom import assigning, own_questions
from chancelab_core.document.assignment import Assignment
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class TeachingActions:
    window: QWidget
    bench: Workbench
    host: PageHost
    try_out: TryOut

    def make_assignment(self) -> None:
        self._show(self._waiting or self._dialog(None))

    def write_question(self) -> None:
        """About the page on show. It joins the assignment that is waiting, or begins one."""
        if self.bench.barred():  # its keys would give a prediction away
            return
        experiment, page, waiting = self.bench.experiment, self.host.page, self._waiting
        failure = tr("A question cannot be set here.")
        if reason := page.why_idle(experiment) or (waiting and waiting.why_not_on(experiment.data)):
            dialogs.tell(self.window, failure, reason)
            return
        key, number = self.host.key, 1 + (waiting.tree.own_count if waiting else 0)
        show, earlier = parts_chooser.on_show(page, key), waiting.earlier if waiting else None
        draft = attempt(
            self.window,
            tr("Reading the page…"),
            failure,
            lambda _: own_questions.begin(experiment, key, show, number, earlier),
        )
        if draft is None:
            return
        asking = QuestionDialog(
            self.window, draft.scene, draft.offers, page, self.try_out, draft.lost
        )
        step = asking.step if asking.exec() else None
        asking.deleteLater()
        if step:
            dialog = waiting or self._dialog(None)
            if not waiting:
                dialog.tree.tick_all(False)
            dialog.add_question(step, experiment.data.as_given)
            self._show(dialog)

    def correct_assignment(self) -> None:
        if waiting := self._waiting:
            text = tr("Save it or cancel it before you open another.")
            dialogs.tell(self.window, tr("An assignment is waiting."), text)
            self._show(waiting)
            return
        kinds = tr("{experiments};;All files (*)", experiments=EXPERIMENTS)
        path = dialogs.file_to_open(
            self.window, tr("Correct an assignment"), kinds, self.bench.path
        )
        failure = tr("It was not opened.")
        earlier = path and attempt(
            self.window, tr("Opening…"), failure, lambda _: assigning.load(path)
        )
        if path and earlier:
            dialog = self._dialog(earlier)
            dialog.near = path
            self._show(dialog)

    @property
    def _waiting(self) -> AssignmentDialog | None:
        return next(
            (one for one in self.window.findChildren(AssignmentDialog) if one.waiting), None
        )

    def _dialog(self, earlier: Assignment | None) -> AssignmentDialog:
        return AssignmentDialog(self.window, self.bench.path, self.try_out, earlier)

    def _show(self, dialog: AssignmentDialog) -> None:
        dialog.follow(self.bench.experiment, self.host.key)
        dialog.exec()
        if data := dialog.rows_shown:
            self.bench.note(lambda document: document.having_shown_every_row(data))
        if dialog.waiting:
            self.bench.said.emit(
                tr(
                    "The assignment is waiting. Arrange a page, then File ▸ Write a question. "
                    "File ▸ Make an assignment goes back to it."
                )
            )
            return
        if dialog.saved:
            name = dialog.saved.name
            self.bench.said.emit(
                tr("Saved {name}. It marks the hand-ins that were already made.", name=name)
                if dialog.earlier
                else tr("Saved {name}. Give every student that one file.", name=name)
            )
        dialog.deleteLater()

"""One dialog in which a teacher makes an assignment, or corrects one."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import QEvent, QObject, Slot
from PySide6.QtWidgets import QWidget

from chancelab.teaching import fields
from chancelab.teaching.data_choice import DataChoice
from chancelab.teaching.large_dialog import LargeDialog
from chancelab.teaching.lessons_card import LessonsCard
from chancelab.teaching.question_dialog import TryOut
from chancelab.teaching.rows_dialog import RowsDialog
from chancelab.teaching.rules_card import RulesCard
from chancelab.teaching.set_work_cards import PracticeCard, PromptsCard
from chancelab.widgets import dialogs, file_targets
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Segmented
from chancelab.widgets.layout import row
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.progress_dialog import attempt, succeeds
from chancelab.widgets.text import Text, set_role
from chancelab_core.course.classroom import assigning, capturing, correcting, enrolling
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import Lesson, State, Step
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import Phrase, tr

_FAILURE = Phrase("The assignment was not saved.")


class AssignmentDialog(LargeDialog):
    def __init__(
        self, parent: QWidget, near: Path | None, try_out: TryOut, earlier: Assignment | None
    ) -> None:
        super().__init__(
            parent, tr("Correct an assignment") if earlier else tr("Make an assignment")
        )
        self.near, self.earlier = near, earlier
        self.waiting = False
        """It has been put aside, and will be shown again."""
        self.saved: Path | None = None
        self.rows_shown: Data | None = None
        """The teacher's own data, once all its rows have been on show here."""
        self._opening: tuple[State, str] = ({}, "")
        self.summary = Text(role="muted")
        self.save = Button(tr("Save the assignment…"), self._save, "primary")
        self.data = DataChoice(earlier)
        self.lessons = LessonsCard(earlier, self.data.value, try_out, near)
        self.tree = self.lessons.tree
        self.rules = RulesCard(earlier)
        self.prompts, self.practice = PromptsCard(earlier), PracticeCard(earlier)
        self._cards = [self.lessons, self._words_card(), self.rules, self.prompts, self.practice]
        views = {False: tr("Lessons and questions"), True: tr("Report and practice")}
        self.view = Segmented(tr("Part of the assignment"), views, "segment")
        self.aside = Button(tr("Arrange a page to ask about…"), self._put_aside)
        buttons = row((self.summary, 1), Button(tr("Cancel"), self.reject), self.save)
        self.lay_out([(one, 1) for one in self._cards], buttons, row(self.view, None, self.aside))
        self.view.chosen.connect(self._show_view)
        self.tree.itemChanged.connect(self._summarise)
        self.questions.textChanged.connect(self._summarise)
        self.prompts.changed.connect(self._summarise)
        self.rules.changed.connect(self._summarise)
        self.rules.refused.connect(self._complain)
        parent.installEventFilter(self)
        self._opened_with = self._typed()
        self._summarise()
        self.tree.setFocus()

    def follow(self, experiment: Experiment, page: str) -> None:
        """Take up the lab as it now stands, before being shown."""
        self.waiting = False
        self.data.offer_too(experiment.data.as_given)
        opening = capturing.opening(experiment)
        self._opening = (opening.state, page)
        about = tr("They open on the page and the model that you have now.")
        self.opens_on.setText(" ".join((about, *opening.lost)))
        self._show_view(False)

    def why_not_on(self, data: Data) -> str:
        """Why a question about these rows cannot join it."""
        return self.data.why_not_on(data.as_given)

    def add_question(self, step: Step, data: Data) -> None:
        self.data.ask_about(data)
        self.tree.add_question(step)

    def reject(self) -> None:
        if self._typed() == self._opened_with or self._may_lose(self):
            super().reject()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """The window must not close over an assignment that is waiting."""
        closing = event.type() == QEvent.Type.Close and self.waiting
        if closing and self._typed() != self._opened_with and not self._may_lose(self):
            event.ignore()
            return True
        return False

    @staticmethod
    def _may_lose(parent: QWidget) -> bool:
        question = tr("Close without saving the assignment?")
        text, stay, leave = tr("What you wrote for it would be lost."), tr("Go back"), tr("Close")
        return dialogs.ask(parent, question, text, stay, leave, escape=stay) == leave

    def _typed(self) -> list[Any]:
        boxes = (self.instructions, self.questions, self.prompts.own)
        return [self.tree.sources, *(box.toPlainText().strip() for box in boxes)]

    def _put_aside(self) -> None:
        finish_typing()
        self.waiting = True
        self.done(0)

    @Slot(object)
    def _show_view(self, second: bool) -> None:
        self.view.show_value(second)
        for card in self._cards:
            card.setVisible((card in (self.prompts, self.practice)) == second)

    def _words_card(self) -> Card:
        old = self.earlier
        self.title = fields.line(tr("Title"), assigning.TITLE(), old.title if old else "")
        due = tr("When it is due, and where to hand it in.")
        self.instructions = fields.box(tr("Instructions"), due, old.instructions if old else "")
        self.questions = fields.box(tr("Questions to answer in writing"), tr("One on each line."))
        self.opens_on = Text(role="small")
        return Card(
            tr("What the students get"),
            fields.titled(self.title),
            (fields.titled(self.instructions), 1),
            (fields.titled(self.questions), 1),
            self.opens_on,
            fields.titled(self.data),
            self.data.note,
        )

    @Slot(str)
    def _complain(self, reason: str) -> None:
        set_role(self.summary, "bad")
        self.summary.setText(reason)

    def _sources(self) -> dict[str, Any]:
        questions = self.questions.toPlainText().splitlines()
        return assigning.with_questions(self.tree.chosen(), questions, *self._opening)

    @Slot()
    def _summarise(self) -> None:
        lessons = self._sources().values()
        steps = [step for lesson in lessons for step in lesson["steps"]]
        marked = sum(bool(step.get("key") or step.get("choices")) for step in steps)
        written = sum(step.get("written", False) for step in steps)
        minutes = sum(one.get("minutes", Lesson.minutes) for one in lessons)
        set_role(self.summary, "muted")
        self.summary.setText(
            tr(
                "{lessons}, {marked} and {written} for you to read. Up to about {minutes}.",
                lessons=counted("{count} lesson", "{count} lessons", len(lessons)),
                marked=counted("{count} marked question", "{count} marked questions", marked),
                written=written + len(self.prompts.chosen()),
                minutes=counted("{count} minute", "{count} minutes", minutes),
            )
        )
        self.save.disable_because("" if lessons else tr("Tick a lesson, or write a question."))

    def _made(self) -> Document | None:
        work: dict[str, Any] = {
            "title": self.title.text().strip() or assigning.TITLE(),
            "instructions": self.instructions.toPlainText().strip(),
            "hidden": self.rules.chosen_to_hide(),
            "prompts": self.prompts.chosen(),
            "practice": self.practice.chosen(),
        }
        make = (
            partial(correcting.corrected, self.earlier)
            if self.earlier
            else partial(assigning.make, self.data.value(), fixed=dict(self.rules.values))
        )
        sources, doing = self._sources(), tr("Trying every step…")
        return attempt(self, doing, _FAILURE(), lambda p: make(sources, progress=p, **work))

    def _save(self) -> None:
        finish_typing()
        document = self._made()
        if document is None or not self._approves_rows(document.experiment.data):
            return
        if (path := self._target(document)) and succeeds(
            self,
            tr("Saving {name}…", name=path.name),
            _FAILURE(),
            partial(chancelab_file.save, document, path),
        ):
            self.saved = path
            self.accept()

    def _target(self, document: Document) -> Path | None:
        near = self.near
        if near and self.earlier and correcting.is_original(near, self.earlier):
            return near
        suggestion = (near.parent if near else Path()) / enrolling.file_name(self.title.text())
        title = tr("Save the assignment")
        return file_targets.choose(self, title, file_targets.EXPERIMENTS(), suggestion, document)

    def _approves_rows(self, data: Data) -> bool:
        if self.earlier or not data.is_table:
            return True
        self.rows_shown = self.data.value()
        dialog = RowsDialog(self, data)
        approved = bool(dialog.exec())
        dialog.deleteLater()
        return approved

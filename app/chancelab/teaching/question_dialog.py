"""Writing a question about a page, or correcting one."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QStackedWidget, QWidget

from chancelab.page.base import Page
from chancelab.teaching import fields
from chancelab.teaching.answer_editors import (
    AnswerEditor,
    ChoicesEditor,
    NumberEditor,
    WritingEditor,
)
from chancelab.teaching.large_dialog import LargeDialog
from chancelab.teaching.parts_chooser import PartsChooser
from chancelab.widgets import dialogs
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Segmented
from chancelab.widgets.layout import column, row
from chancelab.widgets.progress_dialog import attempt
from chancelab.widgets.text import Text
from chancelab_core.course.classroom import own_questions
from chancelab_core.course.lessons import page_figures
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import Step
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr

TryOut = Callable[[QWidget, Document], object]
"""Shows a student's document in a lab of its own."""


class QuestionDialog(LargeDialog):
    def __init__(
        self,
        parent: QWidget,
        scene: StepScene,
        offers: list[page_figures.Offer],
        page: Page | None,
        try_out: TryOut,
        lost: Sequence[str] = (),
    ) -> None:
        super().__init__(parent, tr("Write a question"))
        self._scene, self._try_out, self._key = scene, try_out, scene.step.key
        self.step: Step | None = None
        """As it stands, if students could answer it."""
        self.parts = PartsChooser(page, scene.step) if page else None
        self.status = Text(role="muted")
        self.trial = Button(tr("Try it as a student"), self._try)
        self.keep = Button(tr("Keep the question"), self.accept, "primary")
        self.lost = Text("\n".join(lost), "bad")
        cards = [(self._question_card(offers), 5), (self._help_card(), 3)]
        if self.parts:
            note = tr(
                "The page with your settings, on their own rows. It opens in its usual view, with nothing "
                "picked out. A cover lifts once they answer."
            )
            cards.append((Card(tr("What students see"), (self.parts, 1), note=note), 3))
            self.parts.changed.connect(self._check)
        buttons = row((self.status, 1), self.trial, Button(tr("Cancel"), self.reject), self.keep)
        self.lay_out(cards, column(self.lost, buttons))
        self.lost.setVisible(bool(lost))
        for box in (self.ask, *self.words.values()):
            box.textChanged.connect(self._check)
        self.title.textChanged.connect(self._check)
        self.kind.chosen.connect(self._check)
        self._check()
        self._opened_with = self._typed()
        self.ask.setFocus()

    def _question_card(self, offers: list[page_figures.Offer]) -> Card:
        step = self._scene.step
        self.ask = fields.box(tr("The question"), tr("What do you ask about this page?"), step.ask)
        self.number = NumberEditor(self._scene, offers)
        self.choices, self.writing = ChoicesEditor(step), WritingEditor(step)
        kinds: dict[AnswerEditor | None, str] = {
            self.number: tr("A number"),
            self.choices: tr("A choice"),
            self.writing: tr("In writing"),
        }
        self._editors = QStackedWidget()
        for editor in filter(None, kinds):
            self._editors.addWidget(editor)
            editor.changed.connect(self._check)
        unasked = not step.ask and bool(step.text or step.do)
        self.kind = Segmented(tr("The answer"), kinds | ({None: tr("None")} if unasked else {}))
        asked = self.choices if step.choices else self.writing if step.written else self.number
        self.kind.show_value(None if unasked else asked)
        return Card(tr("The question"), (self.ask, 1), row(self.kind, None), (self._editors, 2))

    def _help_card(self) -> Card:
        step = self._scene.step
        self.title = fields.line(tr("Title"), "", step.title())
        boxes = {
            "text": (tr("To read first"), ""),
            "hint": (tr("Hint"), ""),
            "working": (tr("Working"), "{fp} + 5 × {fn} = {fp + 5 * fn}"),
        }
        if step.do:
            boxes["do"] = (tr("What to do"), "")
        if step.explain:
            boxes["explain"] = (tr("Explanation"), "")
        self.words = {
            name: fields.box(*about, getattr(step, name)) for name, about in boxes.items()
        }
        return Card(
            tr("More, if you wish"),
            fields.titled(self.title),
            *((fields.titled(box), 1) for box in self.words.values()),
            note=tr("A name in braces puts in each student’s own figure."),
        )

    def _typed(self) -> list[Any]:
        boxes = (self.ask, *self.words.values())
        return [*(box.toPlainText() for box in boxes), codec.encode(self.step)]

    def _written(self) -> Step:
        editor: AnswerEditor | None = self.kind.value()
        words: dict[str, Any] = {
            name: box.toPlainText().strip() for name, box in self.words.items()
        }
        step = replace(
            own_questions.unasked(self._scene.step),
            title=Phrase(self.title.text().strip() or self._scene.step.title.source),
            ask=self.ask.toPlainText().strip() if editor else "",
            **words,
        )
        if editor and not step.ask:
            raise InputError(tr("Write the question."))
        step = editor.applied(step) if editor else step
        return self.parts.applied(step) if self.parts else step

    @Slot()
    def _check(self) -> None:
        self._editors.setVisible(self.kind.value() is not None)
        self._editors.setCurrentWidget(self.kind.value() or self.number)
        key, page = self.number.key.text().strip(), self._scene.step.page
        if self.parts and key != self._key:
            self.parts.move_covers(*(page_figures.parts_showing(page, k) for k in (self._key, key)))
        self._key, self.step, problem = key, None, ""
        try:
            step = self._written()
            own_questions.check(own_questions.with_words_of(self._scene, step))
            self.step = step
        except InputError as error:
            problem = str(error)
        keyed = self.step and self.step.key
        remark = (
            self.parts.remark(page_figures.parts_showing(page, key)) if self.parts and keyed else ""
        )
        self.status.setText(problem[:200] or remark)
        for button in (self.trial, self.keep):
            button.disable_because(problem)

    def _try(self) -> None:
        if step := self.step:
            scene, failure = replace(self._scene, step=step), tr("It cannot be tried.")
            trial = attempt(
                self, tr("Dealing rows…"), failure, lambda _: own_questions.trial(scene)
            )
            if trial:
                self._try_out(self, trial)

    def reject(self) -> None:
        stay, leave = tr("Go back"), tr("Close")
        question, text = tr("Close without keeping it?"), tr("What you wrote would be lost.")
        untouched = self._typed() == self._opened_with
        if untouched or dialogs.ask(self, question, text, stay, leave, escape=stay) == leave:
            super().reject()

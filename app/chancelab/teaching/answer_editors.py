"""How a question is answered: by a number, by a choice or in writing."""

from contextlib import suppress
from dataclasses import replace
from itertools import zip_longest

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QRadioButton, QWidget

from chancelab.teaching import fields
from chancelab.widgets import controls
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text, set_role
from chancelab_core.course.classroom import own_questions
from chancelab_core.course.lessons import placeholders
from chancelab_core.course.lessons.page_figures import Offer
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.lesson import LETTERS, Choice, Slip, Step
from chancelab_core.support import number_format
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_SLIPS = 2


class AnswerEditor(QWidget):
    changed = Signal()

    def applied(self, step: Step) -> Step:
        """Raises `InputError` for what is still to be filled in."""
        raise NotImplementedError


class NumberEditor(AnswerEditor):
    def __init__(self, scene: StepScene, offers: list[Offer]) -> None:
        super().__init__()
        self._scene, step = scene, scene.step
        listed = {one.name: f"{one.meaning} = {placeholders.written(one.value)}" for one in offers}
        self.figure = controls.Choice(tr("The key: a figure of this page"), listed, widest=2000)
        self.figure.setSizeAdjustPolicy(
            self.figure.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.figure.setPlaceholderText(tr("Choose a figure"))
        self.key = fields.line(tr("Or a formula, or a number"), "fp + 5 * fn", step.key)
        self.places = controls.Choice(tr("Decimals"), {n: str(n) for n in range(7)})
        self.places.show_value(step.places)
        self.value = Text(role="muted")
        count = range(max(_SLIPS, len(step.slips)))
        self.slips = [
            (
                fields.line(tr("A usual wrong answer"), tr("Wrong answer"), one.key or one.value),
                fields.line(tr("What to tell the student"), tr("What to tell them"), one.say),
            )
            for one, _ in zip_longest(step.slips, count, fillvalue=Slip(""))
            if isinstance(one, Slip)
        ]
        self.setLayout(
            column(
                fields.titled(self.figure),
                row((fields.titled(self.key), 1), fields.titled(self.places)),
                self.value,
                Text(tr("Usual wrong answers, if any"), "muted"),
                *(row((wrong, 1), (say, 2)) for wrong, say in self.slips),
                None,
                spacing=6,
            )
        )
        self._places_chosen = bool(step.key)
        self.figure.chosen.connect(self.key.setText)
        self.places.chosen.connect(self._keep_places)
        self.key.textChanged.connect(self._suit_places)
        for field in (self.key, *(field for pair in self.slips for field in pair)):
            field.textChanged.connect(self.changed)
        self.changed.connect(self._show_value)
        self._show_value()

    def _keep_places(self) -> None:
        self._places_chosen = True
        self.changed.emit()

    def _suit_places(self, key: str) -> None:
        """A count needs no decimals, until the teacher says otherwise."""
        with suppress(InputError):
            if key.strip() and not self._places_chosen:
                value = own_questions.key_value(key.strip(), self._scene)
                whole = isinstance(value, int) or key.endswith("cost")
                self.places.show_value(0 if whole and float(value or 0) % 1 == 0 else 2)

    def _show_value(self) -> None:
        key, role = self.key.text().strip(), "muted"
        self.figure.show_value(key)
        try:
            words = self._about(key) if key else ""
        except InputError as error:
            words, role = str(error), "bad"
        set_role(self.value, role)
        self.value.setText(words or " ")

    def _about(self, key: str) -> str:
        value = own_questions.key_value(key, self._scene)
        answer = number_format.fixed(value, self.places.value())
        if (
            placeholders.quantity(key).same_for_all
            and not self._scene.start.examples.clues.use_rows
        ):
            return tr("The key is {answer}, for every student.", answer=answer)
        if self._scene.assignment:  # whose rows were dealt afresh when it was saved
            return tr("For one student the key is {answer}. Each has their own.", answer=answer)
        return tr("On your rows the key is {answer}. Each student has their own.", answer=answer)

    def applied(self, step: Step) -> Step:
        if not (key := self.key.text().strip()):
            raise InputError(tr("Choose a figure as the key, or type a formula or a number."))
        earlier = {one.key or one.value: one for one in self._scene.step.slips}
        typed = ((wrong.text().strip(), say.text().strip()) for wrong, say in self.slips)
        slips = tuple(
            replace(earlier.get(wrong) or Slip("", key=wrong), say=say)
            for wrong, say in typed
            if wrong
        )
        return replace(step, key=key, places=self.places.value(), slips=slips)


class ChoicesEditor(AnswerEditor):
    """Each line keeps its choice's id, however it is reworded."""

    def __init__(self, step: Step) -> None:
        super().__init__()
        blank = [Choice("", id=own_questions.new_id()) for _ in LETTERS[len(step.choices) :]]
        self._choices = [*step.choices, *blank]
        self.right, self.texts, self.says, lines = [], [], [], []
        for letter, choice in zip(LETTERS, self._choices, strict=True):
            right = QRadioButton(letter)
            right.setAccessibleName(tr("{letter} is right", letter=letter))
            right.setChecked(choice.right)
            right.toggled.connect(self.changed)
            text = fields.line(tr("Choice {letter}", letter=letter), "", choice.text)
            say = fields.line(
                tr("Feedback on {letter}", letter=letter), tr("Feedback, if any"), choice.say
            )
            for field in (text, say):
                field.textChanged.connect(self.changed)
            self.right.append(right)
            self.texts.append(text)
            self.says.append(say)
            lines.append(row(right, (text, 3), (say, 2)))
        self.setLayout(column(*lines, None, spacing=4))

    def applied(self, step: Step) -> Step:
        lines = zip(self._choices, self.right, self.texts, self.says, strict=True)
        choices = tuple(
            Choice(text.text().strip(), right.isChecked(), say.text().strip(), old.id)
            for old, right, text, say in lines
            if text.text().strip()
        )
        if len(choices) < 2 or not any(one.right for one in choices):
            raise InputError(tr("Write at least two choices, and pick the right one."))
        return replace(step, choices=choices)


class WritingEditor(AnswerEditor):
    def __init__(self, step: Step) -> None:
        super().__init__()
        self.model_answer = fields.box(
            tr("A model answer, if any"),
            tr("Shown once the student has written."),
            step.model_answer,
        )
        self._answers = step.answers
        self.model_answer.textChanged.connect(self.changed)
        self.setLayout(fields.titled(self.model_answer))

    def applied(self, step: Step) -> Step:
        words = self.model_answer.toPlainText().strip()
        return replace(step, written=True, model_answer=words, answers=self._answers)

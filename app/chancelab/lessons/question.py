"""The card that asks: for a number, for a choice, or for the learner's own words."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QPlainTextEdit, QWidget

from chancelab.lessons.tile import Tile
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.answer_field import AnswerField, with_result
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, row
from chancelab.widgets.prose import announce, prose, say, unbroken
from chancelab.widgets.text import Markup, Text, glyph, joined, markup, set_role
from chancelab_core.course.lessons import answer_check, navigation, recap, written_answers
from chancelab_core.course.lessons.rules import Rules
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.learner_record import Answer
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class QuestionCard(Box):
    solved = Signal()
    moved_on = Signal()
    """The button that had the keyboard may have gone."""

    def __init__(self, bench: Workbench, scene: StepScene) -> None:
        self._bench, self._scene, step = bench, scene, scene.step
        asked = written_answers.question(scene)
        self.field = AnswerField(tr("Your answer to: {asked}", asked=asked))
        self.field.returnPressed.connect(self._check)
        self.field.textEdited.connect(self._note_draft)
        self.choices = {
            letter: Tile(letter, unbroken(scene.say_plainly(choice.text)))
            for letter, choice in step.lettered.items()
        }
        self.writing = QPlainTextEdit(
            tabChangesFocus=True, placeholderText=tr("A sentence or two.")
        )
        self.writing.setAccessibleName(asked)
        self.writing.setFixedHeight(theme.px(110))
        self.writing.textChanged.connect(self._write)
        self.check = Button(tr("Check"), self._check, "primary")
        self.help = Button("", self._help, "link")
        self.precision = Text(role="small")
        self.feedback, self.hint, self.working = Text(), Text(role="well"), Text(role="well")
        self.counted = Text(role="small")
        typed = [self.field] if step.key else []
        self._entry = holder(column(*typed, row(self.check, (self.precision, 1)), spacing=6))
        self.compare = Button(
            tr("Finish, and see an example answer")
            if bench.document.assignment
            else tr("Compare with an example answer"),
            self.show_model_answer,
        )
        self.model_answer = Text(role="well")
        super().__init__(
            Text(tr("In your own words") if step.written else tr("Predict"), "accent"),
            Text(prose(scene.say(step.ask))),
            column(*self.choices.values(), spacing=4),
            self.writing,
            self._entry,
            self.compare,
            self.model_answer,
            self.feedback,
            self.counted,
            self.hint,
            self.working,
            row(self.help, None),
            least_width=200,
            spacing=6,
        )
        self._group = QButtonGroup(self)
        for tile in self.choices.values():
            tile.setCheckable(True)
            tile.entered.connect(self._check)
            self._group.addButton(tile)
        self._group.buttonClicked.connect(self._note_draft)
        self.writing.setVisible(step.written)
        self._latest: str | None = None
        self._tried = ""

    @property
    def first_stop(self) -> QWidget:
        if self._scene.step.written:
            return self.writing
        return self._group.checkedButton() or next(iter(self.choices.values()), self.field)

    def refresh(self, rules: Rules) -> None:
        now, scene, step = rules.now, self._scene, self._scene.step
        assert now
        answer, right = now.answer, now.right
        if answer.latest != self._latest or answer.draft not in ("", self._draft()):
            self._latest = answer.latest
            self._show_answer(answer.draft or answer.latest or "")
        settled = step.marked and (right or now.explained)
        self._entry.setVisible(step.marked and not settled)
        self.precision.setText(answer_check.precision(step) if step.key else "")
        self._show_model_answer(now)
        for letter, tile in self.choices.items():
            is_right = letter == answer_check.right_letter(step)
            tile.setVisible(not settled or is_right or letter == answer.latest)
            tile.verdict = ("good" if is_right else "bad") * settled
            tile.update()
        say(self.feedback, self._verdict(now) if step.marked and answer.latest else "")
        for_points = rules.document.assignment is not None and step.marked
        say(self.counted, _what_counts(answer) if for_points else "")
        set_role(self.counted, "bad" if answer.seen else "small")
        wanted = not settled and not now.compared
        hint = wanted and answer.shown >= navigation.HINT and step.hint
        say(self.hint, prose(scene.say(step.hint)) if hint else "")
        working = step.marked and answer.shown >= navigation.WORKING and not now.explained
        working = working or (now.works_first and not now.covered)
        say(self.working, prose(answer_check.working(scene)) if working else "")
        self.help.setVisible(wanted and rules.next_help is not None)
        self.help.setText(
            tr("Give me a hint") if rules.next_help == navigation.HINT else tr("Show the working")
        )

    def _show_model_answer(self, now: navigation.Position) -> None:
        self.compare.setVisible(bool(now.step.model_answer) and not now.compared)
        self.compare.disable_because("" if now.answer.has_text else tr("Write your own first."))
        model = prose(self._scene.say(now.step.model_answer))
        shown = markup("<b>{}</b><br>{}", tr("One good answer"), model)
        say(self.model_answer, shown if now.compared else "")
        self.writing.setReadOnly(now.compared and self._bench.document.assignment is not None)

    def show_model_answer(self) -> None:
        self._bench.note(lambda document: navigation.record_help(document, navigation.WORKING))
        announce(self, self._scene.say(self._scene.step.model_answer))
        self.moved_on.emit()

    def _show_answer(self, text: str) -> None:
        if text in self.choices:
            self.choices[text].setChecked(True)
        elif not self._scene.step.written:
            self.field.setText(text)
        elif text != self.writing.toPlainText():
            self.writing.blockSignals(True)
            self.writing.setPlainText(text)
            self.writing.blockSignals(False)

    def _verdict(self, now: navigation.Position) -> Markup:
        text, step = now.answer.latest or "", now.step
        verdict = answer_check.judge(self._scene, text)
        forfeit = now.answer.seen and self._bench.document.assignment
        set_role(self.feedback, "good" if verdict.right and not forfeit else "")
        if verdict.right:
            praise = (
                tr("That’s right.")
                if step.choices
                else tr("{text} is right.", text=with_result(text))
            )
            went = recap.outcome(self._bench.document, now.lesson, self._scene.lesson, step)
            return markup("<b>✓ {}</b>" if went.earns_tick else "<b>{}</b>", praise)
        if now.explained:
            said, answer = (
                tr("✗ You said {text}.", text=text),
                tr("The answer is {answer}.", answer=answer_check.answer(self._scene)),
            )
            remark = [prose(verdict.feedback)] if verdict.feedback else []
            return joined([glyph(said, "bad"), *remark, markup("<b>{}</b>", answer)], " ")
        advice = (
            tr("Try again, or see for yourself below.")
            if step.checked and not now.waiting
            else tr("Try again.")
        )
        return joined([glyph(tr("✗ Not yet."), "bad"), prose(verdict.feedback or advice)], " ")

    def check_draft(self) -> bool:
        """Check an answer that was given but not checked, once: leaving would drop it unseen."""
        draft = self._draft()
        if not draft or self._latest is not None or draft == self._tried:
            return False
        self._check()
        return True

    def _draft(self) -> str:
        chosen = next((letter for letter, tile in self.choices.items() if tile.isChecked()), "")
        return chosen if self.choices else self.field.text().strip()

    def _note_draft(self) -> None:
        text = self._draft()
        self._bench.note(lambda document: navigation.record_draft(document, text))

    def _check(self) -> None:
        text = self._tried = self._draft()
        try:
            answer_check.check_readable(self._scene, text)
        except InputError as error:
            set_role(self.feedback, "bad")
            say(self.feedback, str(error))
            announce(self, str(error))
            return
        self._bench.note(lambda document: navigation.record_answer(document, text))
        self.refresh(Rules(self._bench.document))  # even if the same answer was given twice
        verdict = answer_check.judge(self._scene, text)
        announce(
            self,
            tr("Right.") if verdict.right else tr("Not yet. {feedback}", feedback=verdict.feedback),
        )
        if verdict.right:
            self.solved.emit()
        else:
            self.field.selectAll()

    def _write(self) -> None:
        text = self.writing.toPlainText()
        if len(text) > navigation.LONGEST_WRITING:
            self.writing.undo()
            self._bench.refused.emit(
                tr(
                    "An answer holds at most {longest_writing} characters.",
                    longest_writing=grouped(navigation.LONGEST_WRITING),
                )
            )
            return
        self._bench.note(lambda document: navigation.record_writing(document, text))

    def _help(self) -> None:
        if level := Rules(self._bench.document).next_help:
            scene = self._scene
            self._bench.note(lambda document: navigation.record_help(document, level))
            announce(
                self, scene.say(scene.step.hint) if level == 1 else answer_check.working(scene)
            )
            self.moved_on.emit()


def _what_counts(answer: Answer) -> str:
    if answer.seen and answer.first is None:
        return tr("You skipped this question, so it earns no points. You can still try it.")
    if answer.seen:
        return tr("No points: answered after a skip.")
    if answer.first != answer.latest:
        return tr("Your first answer, {first}, is the one that is marked.", first=answer.first)
    return ""

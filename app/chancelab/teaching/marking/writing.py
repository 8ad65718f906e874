"""Scoring one written question across the class, from the keyboard."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Slot
from PySide6.QtGui import QKeyEvent

from chancelab.style import theme
from chancelab.teaching.marking.comments import Comments
from chancelab.teaching.marking.model_answer import ModelAnswer
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import POINTS, View, digit_in, long_choice, points_text, reader
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.layout import column, holder, row
from chancelab.widgets.numbers import NumberField
from chancelab.widgets.text import Text, announce
from chancelab.wording import phrases
from chancelab_core.course.classroom.scoring import answer_pile
from chancelab_core.course.classroom.scoring.answer_pile import AnswerPile
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr

_Key = Qt.Key
_DIGITS = 10
_PAUSE = 5_000
"""Milliseconds after a digit, beyond which a decimal mark begins the next answer's score."""
_FINISHED = re.compile(r"\d[.,](5|\d\d)")


class Writing(View):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self._piles: list[AnswerPile] = []
        self._pile: AnswerPile | None = None
        self._just_scored: int | None = None
        """The digit that was the last key, which a decimal mark may yet continue."""
        self._scored: Student | None = None
        self._in_decimals = False
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self.pause.timeout.connect(self._end_number)
        self.question = long_choice(tr("Question"))
        self.question.chosen.connect(self._take_up)
        self.worth, self.points = NumberField(POINTS), NumberField(POINTS, empty="–")
        self.worth.setAccessibleName(tr("Out of"))
        self.worth.entered.connect(self._set_worth)
        self.points.entered.connect(self._score)
        self.points.textEdited.connect(self._go_on_if_finished)
        for field in (self.worth, self.points):
            field.refused.connect(marking.refused)
            field.returnPressed.connect(self.setFocus)
        self.name, self.left, self.state = (
            Text("", "title"),
            Text("", "badge", False),
            Text("", "bad"),
        )
        self.answer = reader(tr("The student’s answer"))
        self.answer.setFont(theme.font(16))
        self.answer.installEventFilter(self)
        self.digits = [Button(str(n), partial(self._score, n), "option") for n in range(_DIGITS)]
        for button in self.digits:
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.comments, self.model = Comments(self), ModelAnswer(self)
        self.comments.given.connect(self._comment)
        self.comments.forgotten.connect(self._forget)
        self.comments.finished.connect(self.setFocus)
        self._lay_out()
        self.setFocusProxy(self.answer)

    def _lay_out(self) -> None:
        back, skip = (
            Button(tr("Back"), partial(self._move, AnswerPile.back)),
            Button(tr("Skip"), partial(self._move, AnswerPile.skip)),
        )
        keys = tr(
            "Digit: score and go on · P: type the points · C: comment · ←: back · →: skip · "
            "Delete: take the score back · N: next question"
        )
        answer = Box(
            row((self.name, 1), self.left),
            (self.answer, 1),
            row(*self.digits, self.points, (self.state, 1), back, skip, spacing=4),
            self.comments.field,
            Text(keys, "small"),
            least_width=420,
            spacing=6,
        )
        kept = row((Text(tr("Your comments"), "title"), 1), self.comments.forget)
        aids = Box((self.model.well, 3), kept, (self.comments.grid, 2), least_width=240, spacing=6)
        top = row((self.question, 1), Labelled(tr("Out of"), self.worth))
        self._body = holder(column(top, (row((answer, 3), (aids, 2)), 1), spacing=6))
        self._none = Text(tr("Nobody has written anything for you to score."), "lead")
        self.setLayout(column((self._body, 1), (self._none, 1)))

    def enter(self) -> None:
        marked, before = self.marking.marked, self._pile
        self._piles = piles = self.work_out(lambda _: answer_pile.piles(marked)) or []
        same = [pile for pile in piles if before and pile.question.id == before.question.id]
        self._pile = next(iter(same or [pile for pile in piles if pile.left] or piles), None)
        self._body.setVisible(bool(piles))
        self._none.setVisible(not piles)
        super().enter()

    def stop(self) -> None:
        self.model.stop()

    def refresh(self) -> None:
        marked, pile = self.marking.marked, self._pile
        if not pile:
            self.advised.emit(tr("Go on to see how the class did."))
            return
        pile.follow(marked)
        student, question = pile.student, pile.question
        score = marked.score(student, question)
        self.question.offer({one: _listed(one) for one in self._piles})
        self.question.show_value(pile)
        self.worth.show_value(score.out_of)
        self.name.setText(marked.label(student))
        self.left.setText(
            tr(
                "{place} of {total} · {left} left",
                place=grouped(pile.place + 1),
                total=grouped(len(pile.students)),
                left=grouped(pile.left),
            )
        )
        if pile.words != self.answer.toPlainText():
            self.answer.setPlainText(pile.words)
        for digit, button in enumerate(self.digits):
            button.setVisible(digit <= score.out_of < _DIGITS)
            button.setChecked(digit == score.final)
        self.points.show_value(score.points)
        self.state.setText(tr("Changed: look again") if score.changed else "")
        self.comments.show_comment(score.comment, marked.work.comments)
        self.model.show_for(marked.book.assignment, question, student)
        self.advised.emit(self._advice(pile, score.out_of))

    def _advice(self, pile: AnswerPile, worth: float) -> str:
        if pile.left and worth >= _DIGITS:
            return tr("Type a score from 0 to {most}, and press Enter.", most=points_text(worth))
        if pile.left:
            return tr(
                "Press a digit from 0 to {most} to score this answer. To leave the question out, "
                "make it out of 0.",
                most=int(worth),
            )
        if more := sum(bool(one.left) for one in self._piles):
            return counted(
                "This question is done. Press N for the {count} that is left.",
                "This question is done. Press N for the next of the {count} that are left.",
                more,
            )
        return tr("All the writing is scored. Go on to see how the class did.")

    @Slot(object)
    def _take_up(self, pile: AnswerPile) -> None:
        self._pile = pile
        self._move(lambda _: None)

    def _next_question(self) -> None:
        assert self._pile
        start = self._piles.index(self._pile) + 1
        later = self._piles[start:] + self._piles[:start]
        self._take_up(next((pile for pile in later[:-1] if pile.left), later[0]))

    def _move(self, move: Callable[[AnswerPile], None]) -> None:
        assert self._pile
        self._just_scored, self._in_decimals = None, False
        move(self._pile)
        self.refresh()
        self.setFocus()
        announce(self, f"{self.name.text()}: {self._pile.words}")

    @Slot(object)
    def _score(self, points: float | None) -> None:
        self.comments.finish_typing()
        pile = self._pile
        assert pile
        given = self.marking.decide(lambda m: m.with_score(pile.student, pile.question, points))
        if given and points is not None:
            self._move(AnswerPile.go_on)

    @Slot(object)
    def _set_worth(self, points: float) -> None:
        pile = self._pile
        assert pile
        self.marking.decide(lambda marked: marked.with_points(pile.question, points))

    @Slot(str)
    def _comment(self, text: str) -> None:
        pile = self._pile
        assert pile
        self.marking.decide(
            lambda m: m.with_comment(pile.student, pile.question, text).keeping(text)
        )

    @Slot(str)
    def _forget(self, text: str) -> None:
        kept = tuple(one for one in self.marking.marked.work.comments if one != text)
        self.marking.decide(lambda marked: marked.with_work(comments=kept))

    def _type_points(self, start: str = "") -> None:
        self._in_decimals = False
        self.points.setFocus()
        self.points.selectAll()
        if start:
            self.points.insert(start)

    def _score_by_digit(self, digit: int) -> None:
        assert self._pile
        student = self._pile.student
        self._score(digit)
        if self.marking.marked.score(student, self._pile.question).points == digit:
            self._just_scored, self._scored = digit, student
            self.pause.start()

    def _end_number(self) -> None:
        self._just_scored = None

    def _go_on_if_finished(self, typed: str) -> None:
        """1.5 and 1.25 need no Enter, just as 1 needs none."""
        if self._in_decimals and _FINISHED.fullmatch(typed):
            self.setFocus()

    def _type_decimals(self, digit: int | None) -> None:
        """In 1.5, the 1 has already moved on to the next answer. The rest is not for that one."""
        assert self._pile
        if digit is not None and self._pile.student is not self._scored:
            self._move(AnswerPile.back)
        self._type_points(f"{digit or 0}.")
        self._in_decimals = True

    def _type_comment(self) -> None:
        self.comments.field.setFocus()
        self.comments.field.selectAll()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.KeyPress or not isinstance(event, QKeyEvent):
            return False
        held = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier
        if not self._pile or event.modifiers() & held:
            return False
        before = self._just_scored
        if event.text():  # so not Shift, which a decimal mark may need
            self._just_scored = None
        if (digit := digit_in(event)) is not None:
            if self.marking.marked.points(self._pile.question) < _DIGITS:
                self._score_by_digit(digit)
            else:
                self._type_points(str(digit))
            return True
        actions: dict[tuple[Qt.Key, ...], Callable[[], None]] = {
            (_Key.Key_C,): self._type_comment,
            (_Key.Key_Return, _Key.Key_Enter): lambda: None,  # a habit after a score
            (_Key.Key_P,): self._type_points,
            (_Key.Key_Period, _Key.Key_Comma): partial(self._type_decimals, before),
            (_Key.Key_Left, _Key.Key_Backspace): partial(self._move, AnswerPile.back),
            (_Key.Key_Right, _Key.Key_Space): partial(self._move, AnswerPile.skip),
            (_Key.Key_Delete,): partial(self._score, None),
            (_Key.Key_N,): self._next_question,
        }
        if action := next((act for keys, act in actions.items() if event.key() in keys), None):
            action()
        return action is not None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Esc in a field drops what was typed, and does not close the window."""
        if event.key() == _Key.Key_Escape and self._pile and not self.answer.hasFocus():
            self.points.setModified(False)
            self.worth.setModified(False)
            self._move(lambda _: None)
        else:
            super().keyPressEvent(event)


def _listed(pile: AnswerPile) -> str:
    title = phrases.short(" ".join(pile.question.title.split()), 90)
    return tr("{question} ({left} left)", question=title, left=grouped(pile.left))

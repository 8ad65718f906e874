"""One student's answers beside their keys, where any mark, and the total, can be overridden."""

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QKeyEvent

from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import POINTS, View, points_text
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row
from chancelab.widgets.numbers import Field, NumberField
from chancelab.widgets.text import Text
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.course.lessons.navigation import HINT, WORKING
from chancelab_core.support.translation import tr

_POINTS = 3  # the column


class StudentSheet(View):
    left = Signal()
    student: Student

    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self.grid = Grid(tr("Answers and marks"), choosable=True)
        self.grid.edited.connect(self._edit)
        self.grid.chosen.connect(self._offer_undo)
        self.undo = Button(tr("Take back this mark"), self._take_back)
        self.total = NumberField(POINTS, 70, empty="–")
        self.total.setAccessibleName(tr("Total"))
        self.total.entered.connect(self._set_total)
        self.total.refused.connect(marking.refused)
        self.about_total = Text(wrap=False)
        self.undo_total = Button(tr("Take back my total"), lambda: self._set_total(None), "link")
        self.comment = Field(tr("Comment on the whole hand-in"))
        self.comment.setPlaceholderText(self.comment.accessibleName())
        self.comment.editingFinished.connect(self._set_comment)
        self.back = Button(tr("All students"), self.left.emit)
        total = row(
            Labelled(tr("Total"), self.total), self.about_total, self.undo_total, None, self.undo
        )
        self.card = Card("", (self.grid, 1), total, self.comment, corner=self.back)
        self.setLayout(column(self.card))
        self.setFocusProxy(self.grid)

    def enter(self) -> None:
        super().enter()
        self.grid.setCurrentIndex(self.grid.model().index(0, _POINTS))

    def refresh(self) -> None:
        marked, student = self.marking.marked, self.student
        total = marked.total(student)
        self.card.title.setText(marked.label(student))
        self.card.say(
            "" if student.script else tr("There is no hand-in, but you can give a total.")
        )
        header = [tr("Question"), tr("Answer"), tr("Key"), tr("Points"), tr("Note"), tr("Comment")]
        self.grid.show_rows(header, [self._row(q) for q in marked.book.asked if student.script])
        self.total.show_value(total.points)
        about = tr("of {most}", most=points_text(total.out_of))
        if total.by_teacher and total.changed:
            about = tr(
                "of {most}. The work has changed: type it again.", most=points_text(total.out_of)
            )
        elif total.by_teacher:
            about = tr("of {most}, set by you", most=points_text(total.out_of))
        self.about_total.setText(about)
        self.undo_total.setVisible(total.by_teacher)
        self.comment.setText(total.comment)
        self._offer_undo()
        self.advised.emit(tr("Type over any points, or the total. Esc goes back to all students."))

    def _row(self, question: Question) -> list[str]:
        marked, script = self.marking.marked, self.student.script
        assert script
        score, mark = marked.score(self.student, question), script.marks.get(question.number)
        answer, note = " ".join(script.written.get(question.number, "").split()), ""
        if mark:
            answer = f"{'✓' if mark.right else '✗'} {mark.given}"
            helped = {HINT: tr("after the hint"), WORKING: tr("after the working")}
            note = (
                tr("no points: answered after a skip") if mark.seen else helped.get(mark.hints, "")
            )
        if score.changed:
            note = tr("Changed: look again")
        elif score.by_teacher and not question.written:
            earned = marked.with_score(self.student, question, None).score(self.student, question)
            note = tr("Yours; the lab gave {points}", points=points_text(earned.points))
        return [
            cell(question.title, left=True),
            cell(answer or tr("no answer"), left=True, faint=not answer),
            mark.key if mark else "",
            cell(points_text(score.points), editable=True, strong=score.by_teacher),
            cell(note, left=True, strong=score.by_teacher),
            cell(score.comment, editable=True, left=True),
        ]

    @property
    def _question(self) -> Question | None:
        place = self.grid.currentIndex().row()
        return self.marking.marked.book.asked[place] if place >= 0 else None

    def _offer_undo(self, *_: int) -> None:
        question = self._question
        own = question and self.marking.marked.score(self.student, question).by_teacher
        self.undo.disable_because("" if own else tr("Choose a mark that you gave."))

    def _take_back(self) -> None:
        if question := self._question:
            self.marking.decide(lambda marked: marked.with_score(self.student, question, None))
            self.setFocus()

    @Slot(int, int, str)
    def _edit(self, place: int, across: int, text: str) -> None:
        student, question = self.student, self.marking.marked.book.asked[place]
        if across != _POINTS:
            self.marking.decide(lambda marked: marked.with_comment(student, question, text))
            return
        self.marking.decide(
            lambda marked: marked.with_score(
                student, question, float(POINTS.parse(text)) if text.strip() else None
            )
        )

    @Slot(object)
    def _set_total(self, points: float | None) -> None:
        self.marking.decide(lambda marked: marked.with_total(self.student, points))

    def _set_comment(self) -> None:
        if self.comment.isModified():
            text = self.comment.text()
            self.marking.decide(lambda marked: marked.with_comment(self.student, None, text))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

"""The class: the questions and the slips that were commonest. It names no student."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QModelIndex, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter

from chancelab.style import theme
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import View, aside, reader
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell, picture_cell
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import row
from chancelab.widgets.text import markup
from chancelab_core.course.classroom.markbook import Tally
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.returning.class_picture import Mistake, at_step, class_picture
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class _Bar(NamedTuple):
    question: Question
    words: str
    students: int
    more: str
    caption: str
    """For the projector."""


class _Bars(Card):
    wanted = Signal(object)

    def __init__(self, title: str, header: Sequence[str]) -> None:
        self.grid, self.about = Grid(title, choosable=True), reader(title)
        super().__init__(title, (self.grid, 3), (self.about, 1))
        self._header, self._bars = [*header, tr("Projector")], list[_Bar]()
        self._soon = QTimer(self, singleShot=True)  # one click may also count as activating
        self._soon.timeout.connect(self._project)
        self.grid.chosen.connect(self._explain)
        self.grid.clicked.connect(self._clicked)
        self.grid.activated.connect(lambda: self._soon.start())

    def show_bars(self, bars: list[_Bar], students: int, otherwise: str) -> None:
        self._bars = bars
        rows = [
            [
                cell(words, left=True),
                picture_cell(grouped(count), partial(_paint, count, students)),
                cell(tr("Show ▶"), strong=True),
            ]
            for _, words, count, *_ in bars
        ]
        self.grid.show_rows(self._header, rows)
        self.about.setPlainText(otherwise)
        if bars:
            self.grid.show_choice(0)
            self._explain(0)

    def _explain(self, place: int) -> None:
        question, more = self._bars[place].question, self._bars[place].more
        self.about.setHtml(markup("<b>{}</b> · {}{}", question.title, question.number, aside(more)))

    def _clicked(self, index: QModelIndex) -> None:
        if index.column() == len(self._header) - 1:
            self._soon.start()

    def _project(self) -> None:
        self.wanted.emit(self._bars[self.grid.currentIndex().row()])


class ClassView(View):
    projector_wanted = Signal(object, str)

    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self._of: object = None
        self.questions = _Bars(tr("The hardest questions"), [tr("Question"), tr("Wrong")])
        self.slips = _Bars(tr("The commonest slips"), [tr("Slip"), tr("Students")])
        self.questions.wanted.connect(self._project)
        self.slips.wanted.connect(self._project)
        self.setLayout(row((self.questions, 1), (self.slips, 1)))
        self.setFocusProxy(self.questions.grid)

    def refresh(self) -> None:
        marked = self.marking.marked
        self.advised.emit(
            tr("Show puts that step on the projector, with no student’s name or work.")
        )
        if marked.students is self._of:
            return
        scripts = [one.script for one in marked.students if one.script]
        cancelled = tr("Cancelled. Come back to this stage to count again.")
        tallies = self.work_out(lambda _: marked.book.most_missed(scripts))
        self.questions.show_bars(
            [_question_bar(tally, len(scripts)) for tally in tallies or ()],
            len(scripts),
            cancelled if tallies is None else tr("The lab marks no question of this assignment."),
        )
        # Slips take far longer: each needs the student's own model.
        self.slips.show_bars([], 0, tr("Counting…"))
        picture = None if tallies is None else self.work_out(partial(class_picture, marked))
        self._of = marked.students if picture else None
        if not picture:
            self.slips.show_bars([], 0, cancelled)
            return
        self.slips.show_bars(
            [_slip_bar(mistake, picture.students) for mistake in picture.mistakes],
            picture.students,
            tr("Nobody made a slip that the lessons know."),
        )

    def _project(self, bar: _Bar) -> None:
        assignment = self.marking.marked.book.assignment
        if document := self.work_out(lambda _: at_step(assignment, bar.question)):
            self.projector_wanted.emit(document, bar.caption)


def _question_bar(tally: Tally, students: int) -> _Bar:
    caption = tr(
        "{wrong} of {all} got this wrong.", wrong=grouped(tally.wrong), all=grouped(students)
    )
    return _Bar(tally.question, tally.question.title, tally.wrong, _about(tally), caption)


def _slip_bar(slip: Mistake, students: int) -> _Bar:
    """A slip whose number differs from student to student goes by what the lesson says of it."""
    some, every = grouped(slip.count), grouped(students)
    if slip.answer:
        caption = tr(
            "{some} of {all} answered “{answer}”.", answer=slip.answer, some=some, all=every
        )
    else:
        caption = tr(
            "{some} of {all} made the same slip. {why}", why=slip.why, some=some, all=every
        )
    words = tr("{question}: {slip}", question=slip.question.title, slip=slip.answer or slip.why)
    more = f"{caption}\n{slip.why}" if slip.answer else caption
    return _Bar(slip.question, words, slip.count, more, caption)


def _about(tally: Tally) -> str:
    counts = tr(
        "Wrong: {wrong}. Blank: {blank}. Right: {right}.",
        wrong=grouped(tally.wrong),
        blank=grouped(tally.blank),
        right=grouped(tally.right),
    )
    usual = tally.commonest and tr("The usual wrong answer: {answer}", answer=tally.commonest)
    return f"{counts}\n{usual}"


def _paint(count: int, students: int, painter: QPainter, box: QRectF) -> None:
    """The whole track is the whole class."""
    spare = (box.height() - theme.px(14)) / 2
    track = box.adjusted(theme.px(48), spare, -6, -spare)
    painter.fillRect(track, theme.colour("grid"))
    track.setWidth(track.width() * count / (students or 1))
    painter.fillRect(track, theme.colour("accent"))
    painter.setPen(theme.colour("ink"))
    place = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
    painter.drawText(QRectF(box.x(), box.y(), theme.px(42), box.height()), place, grouped(count))

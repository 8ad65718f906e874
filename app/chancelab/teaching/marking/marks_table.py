"""Every student's totals, and their CSV."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal

from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import View, points_text
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column
from chancelab_core.course.classroom import mark_sheets
from chancelab_core.course.classroom.scoring.copies import copies_among
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.course.classroom.scoring.to_check import KINDS
from chancelab_core.course.lessons.navigation import HINT, WORKING
from chancelab_core.saving import csv_export
from chancelab_core.support.translation import tr, tr_in


class MarksTable(View):
    opened = Signal(object)

    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self._students: list[Student] = []
        self._copies: set[Student] = set()
        self._of: object = None
        self.grid = Grid(tr("Marks"), choosable=True)
        self.grid.activated.connect(lambda index: self.opened.emit(self._students[index.row()]))
        self.save = Button(tr("Save marks as CSV…"), self._save)
        self.setLayout(column(Card(tr("Marks"), (self.grid, 1), corner=self.save)))
        self.setFocusProxy(self.grid)

    def refresh(self) -> None:
        marked = self.marking.marked
        self._students = students = marked.in_order
        header = [
            tr("Student"),
            tr_in("a student’s points", "Score"),
            tr("Note"),
            tr("Right"),
            tr("Answered"),
        ]
        header += [tr("Unaided"), tr("Hints"), tr("Workings")]
        header += [*(tr("Practice") for one in marked.book.asked if one.skills), tr("File")]
        if marked.students is not self._of:
            found = self.work_out(lambda _: copies_among(marked.book, marked.students))
            self._of = None if found is None else marked.students
            self._copies = {copy.student for copy in found or ()}
        copies = self._copies
        self.grid.show_lazily(
            header, len(students), lambda at: _row(marked, students[at], students[at] in copies)
        )
        self.advised.emit(
            tr("Double-click a student, or press Enter, to see their answers and change any mark.")
        )

    def _save(self) -> None:
        marked = self.marking.marked
        if table := self.work_out(lambda _: mark_sheets.marks_table(marked)):
            write = partial(csv_export.write_csv, rows=table)
            self.marking.save_file(
                tr("Save the marks"),
                tr("CSV (*.csv)"),
                Path("marks.csv"),
                mark_sheets.recognises(table),
                lambda path, _: write(path),
            )


def _row(marked: MarkedClass, student: Student, copied: bool) -> list[str]:
    total, script = marked.total(student), student.script
    score = tr(
        "{points} of {most}", points=points_text(total.final), most=points_text(total.out_of)
    )
    notes = [KINDS["copy"]() * copied, _note(marked, student), _lost(marked, student)]
    practice = [one for one in marked.book.asked if one.skills]
    start = [
        cell(marked.label(student), left=True, strong=True),
        "" if total.final is None else score,
        cell(" · ".join(filter(None, notes)), left=True),
    ]
    if not script:
        return [*start, *[""] * (6 + len(practice))]
    return [
        *start,
        tr("{right} of {total}", right=script.right, total=len(marked.book.questions)),
        *map(str, (len(script.marks), script.unaided, script.helped(HINT), script.helped(WORKING))),
        *(script.written.get(one.number) or one.mastery(0) for one in practice),
        cell("" if marked.work.hide_names else script.file, left=True, faint=True),
    ]


def _lost(marked: MarkedClass, student: Student) -> str:
    """Why a right answer earned nothing."""
    marks = student.script.marks if student.script else {}
    skipped = sum(
        mark.right and mark.seen and not marked.score(student, question).points
        for question in marked.book.questions
        if (mark := marks.get(question.number))
    )
    words = tr("No points: {count} answered after a skip", count=skipped)
    return words if skipped else ""


def _note(marked: MarkedClass, student: Student) -> str:
    total = marked.total(student)
    if total.changed:
        return tr("Changed: look again")
    if total.by_teacher:
        return tr("Your own total")
    if not student.script:
        return KINDS["wrong_file"]() if student.unmarked else tr("No hand-in")
    if total.points is None:
        return tr("Writing to score")
    if any(marked.score(student, question).by_teacher for question in marked.book.questions):
        return tr("You changed a mark")
    return "" if marked.work.hide_names else student.script.flag

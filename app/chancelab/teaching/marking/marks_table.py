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
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.course.lessons.navigation import HINT, WORKING
from chancelab_core.saving import csv_export
from chancelab_core.support.translation import tr


class MarksTable(View):
    opened = Signal(object)

    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self._students: list[Student] = []
        self.grid = Grid(tr("Marks"), choosable=True)
        self.grid.activated.connect(lambda index: self.opened.emit(self._students[index.row()]))
        self.save = Button(tr("Save marks as CSV…"), self._save)
        self.setLayout(column(Card(tr("Marks"), (self.grid, 1), corner=self.save)))
        self.setFocusProxy(self.grid)

    def refresh(self) -> None:
        marked = self.marking.marked
        self._students = students = marked.in_order
        header = [tr("Student"), tr("Score"), tr("Note"), tr("Right"), tr("Answered")]
        header += [tr("Unaided"), tr("Hints"), tr("Workings"), tr("File")]
        self.grid.show_lazily(header, len(students), lambda at: _row(marked, students[at]))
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


def _row(marked: MarkedClass, student: Student) -> list[str]:
    total, script = marked.total(student), student.script
    score = tr(
        "{points} of {most}", points=points_text(total.final), most=points_text(total.out_of)
    )
    start = [
        cell(marked.label(student), left=True, strong=True),
        "" if total.final is None else score,
        cell(_note(marked, student), left=True),
    ]
    if not script:
        return [*start, *[""] * 6]
    return [
        *start,
        tr("{right} of {total}", right=script.right, total=len(marked.book.questions)),
        *map(str, (len(script.marks), script.unaided, script.helped(HINT), script.helped(WORKING))),
        cell("" if marked.work.hide_names else script.file, left=True, faint=True),
    ]


def _note(marked: MarkedClass, student: Student) -> str:
    total = marked.total(student)
    if total.changed:
        return tr("Changed: look again")
    if total.by_teacher:
        return tr("Your own total")
    if not student.script:
        return tr("No hand-in")
    if total.points is None:
        return tr("Writing to score")
    if any(marked.score(student, question).by_teacher for question in marked.book.questions):
        return tr("You changed a mark")
    return "" if marked.work.hide_names else student.script.flag

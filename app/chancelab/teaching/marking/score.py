"""Score: the writing, the points, every student's marks, and anyone's key."""

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QStackedLayout

from chancelab.teaching.marking.key_view import KeyView
from chancelab.teaching.marking.marks_table import MarksTable
from chancelab.teaching.marking.points import Points
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.student_sheet import StudentSheet
from chancelab.teaching.marking.view import View
from chancelab.teaching.marking.writing import Writing
from chancelab.widgets.controls import Segmented
from chancelab.widgets.layout import column, row
from chancelab.widgets.numbers import finish_typing
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.support.translation import tr


class ScoreStage(View):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self.writing, self.points = Writing(marking), Points(marking)
        self.table, self.sheet, self.key = (
            MarksTable(marking),
            StudentSheet(marking),
            KeyView(marking),
        )
        views = {
            self.writing: tr("Writing"),
            self.points: tr("Points"),
            self.table: tr("Students"),
            self.key: tr("Answer key"),
        }
        self.picker = Segmented(tr("Show"), views, "segment")
        self.picker.chosen.connect(self._show)
        self.hide_names = QCheckBox(tr("&Hide names"))
        self.hide_names.clicked.connect(self._hide_names)
        self._view: View = self.writing
        self._stack = QStackedLayout()
        for view in (*views, self.sheet):
            self._stack.addWidget(view)
            view.advised.connect(self.advised)
        self.table.opened.connect(self._open)
        self.sheet.left.connect(lambda: self._show(self.table))
        self.setLayout(column(row(self.picker, None, self.hide_names), (self._stack, 1), spacing=6))

    def enter(self) -> None:
        book = self.marking.marked.book
        written = any(any(script.written.values()) for script in book.scripts)
        stale = self._view is self.sheet or (self._view is self.writing and not written)
        marked = self.marking.marked
        waiting = any(marked.to_score(one) for one in marked.counted if one.written)
        self._show(self.writing if waiting else self.table if stale else self._view)

    def refresh(self) -> None:
        self._view.refresh()

    def stop(self) -> None:
        self.writing.stop()

    @Slot(object)
    def _show(self, view: View) -> None:
        finish_typing()
        self._view = view
        self.hide_names.setChecked(self.marking.marked.work.hide_names)
        self.picker.show_value(view)
        self._stack.setCurrentWidget(view)
        view.enter()

    @Slot(object)
    def _open(self, student: Student) -> None:
        self.sheet.student = student
        self._show(self.sheet)

    def _hide_names(self, hidden: bool) -> None:
        self.marking.decide(lambda marked: marked.with_work(hide_names=hidden))
        self._view.setFocus()

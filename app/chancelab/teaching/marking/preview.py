"""One student's page, as they will get it."""

from chancelab.style import theme
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import View, long_choice, reader
from chancelab.widgets.cards import Box
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text
from chancelab_core.course.classroom.returning import student_page
from chancelab_core.support.translation import tr


class Preview(View):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self.student = long_choice(tr("Student"))
        self.student.chosen.connect(self._show)
        self.page = reader(tr("The student’s page"))
        paper = theme.LIGHT  # the page has its own colours, which are for white
        self.page.setStyleSheet(f"QTextEdit {{ color: {paper.ink}; background: {paper.card} }}")
        head = row(Text(tr("The page of"), "title", wrap=False), (self.student, 1))
        self.setLayout(column(Box(head, (self.page, 1), least_width=280, spacing=6)))

    def refresh(self) -> None:
        marked, before = self.marking.marked, self.student.value()
        names = {student: student.name for student in marked.students if student.sent_something}
        self.student.offer(names)
        self.student.show_value(before if before in names else next(iter(names), None))
        self._show()

    def _show(self, *_: object) -> None:
        marked, student = self.marking.marked, self.student.value()
        html = student and self.work_out(lambda _: student_page.page(marked, student))
        # Qt draws no box round a section, so a rule stands in for it.
        self.page.setHtml((html or "").replace("<section>", "<hr>"))

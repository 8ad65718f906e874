"""A written question and its model answer, with the figures of the student who is being scored."""

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QWidget

from chancelab.state.background_result import BackgroundResult
from chancelab.teaching.marking.view import lines, reader
from chancelab.widgets.text import glyph, markup
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.document.assignment import Assignment
from chancelab_core.support.translation import tr


class ModelAnswer(QObject):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.well = reader(tr("The question and its model answer"))
        self._texts = BackgroundResult[tuple[str, str]](self)
        self._texts.changed.connect(self._show)
        self._html = self._rule = ""

    def show_for(self, assignment: Assignment, question: Question, student: Student) -> None:
        name = student.script.student if student.script and question.has_figures else ""
        self._wanted = assignment, question, name
        written = student.script.written if student.script and question.item else {}
        self._rule = written.get(question.rule_number, "")
        self._show()

    def stop(self) -> None:
        self._texts.stop()

    @Slot()
    def _show(self) -> None:
        assignment, question, name = self._wanted
        texts = self._texts.get(
            (question, name), lambda _: question.put_to(name, assignment), not name
        )
        asked, model = texts or (question.title, self._texts.why_none)
        tested = glyph(tr("The rule that was tested"), "muted")
        html = markup(
            "<p><b>{}</b></p>{}<p>{}<br>{}</p>",
            lines(asked),
            markup("<p>{}<br>{}</p>", tested, self._rule) if self._rule else "",
            glyph(tr("Model answer") if model else tr("It has no model answer."), "muted"),
            lines(model),
        )
        if html != self._html:
            self._html = html
            self.well.setHtml(html)

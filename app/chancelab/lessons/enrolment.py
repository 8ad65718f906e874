"""The first thing that an assignment shows: the place for the student's name."""

from PySide6.QtWidgets import QWidget

from chancelab.lessons import hand_in
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, row
from chancelab.widgets.numbers import Field
from chancelab.widgets.prose import announce, say
from chancelab.widgets.text import Text
from chancelab_core.course.classroom import enrolling
from chancelab_core.document.assignment import Assignment
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


class Enrolment(QWidget):
    def __init__(self, bench: Workbench, assignment: Assignment) -> None:
        super().__init__()
        self._bench, self._assignment = bench, assignment
        self.first_stop = self.name = Field(tr("Your name or student number"))
        self.name.setMaxLength(enrolling.LONGEST_NAME)
        self.name.returnPressed.connect(self._begin)
        self.begin = Button(tr("Begin"), self._begin, "primary")
        self.problem = Text(role="bad")
        card = Box(
            Text(tr("Your name or student number"), "accent"),
            row((self.name, 1), self.begin),
            self.problem,
            Text(tr("It picks your own rows, so check it: it cannot be changed later."), "small"),
            least_width=200,
            spacing=6,
        )
        terms = Text(
            tr(
                "Your first answer to each question is the one that is marked. Your teacher also "
                "sees which hints you took before it. Your work saves itself, so you can stop and "
                "carry on at any time."
            ),
            "muted",
        )
        told = [Text(assignment.instructions, "body")] if assignment.instructions else []
        head = (Text(tr("Assignment"), "muted"), Text(assignment.title, "heading"))
        self.setLayout(column(column(*head, spacing=2), *told, card, terms, spacing=10))
        self.problem.hide()
        self.name.textEdited.connect(self.problem.hide)

    def _begin(self) -> None:
        try:
            name = enrolling.tidy_name(self.name.text())
        except InputError as error:
            say(self.problem, str(error))
            announce(self, str(error))
            return
        hand_in.begin(self.window(), self._bench, self._assignment, name)
